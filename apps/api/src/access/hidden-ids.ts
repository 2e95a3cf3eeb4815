import type { Caller } from '@waybill/accounts';
import type { SqlQueries } from '@waybill/database';
import { formBehind } from '@waybill/delivery';
import { seenBy } from '@waybill/forms';
import type { FastifyRequest } from 'fastify';
import { v4 as randomId } from 'uuid';
import { idInPath } from '../http/id-param';

/**
 * Replaces each id in the path that names a hidden form, or something of one, with an id that names nothing. Any
 * route then answers as it does for what does not exist, down to which of two mistakes it mentions first.
 */
export async function blankHiddenIds(
  queries: SqlQueries,
  request: FastifyRequest,
  caller: Caller,
): Promise<void> {
  if (!caller.hiddenFormIds?.length) return;
  const params = request.params as Record<string, string>;
  for (const [name, value] of Object.entries(params)) {
    const id = idInPath(value);
    if (id && !seenBy(caller)((await formBehind(queries, id)) ?? id)) params[name] = randomId();
  }
}
