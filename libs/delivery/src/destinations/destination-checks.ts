import { Refusal, toFieldProblems } from '@waybill/contracts';
import { lockRows, sql, type Queries } from '@waybill/database';
import type { DestinationKind } from '@waybill/destinations';
import { conditionProblems, type Condition, type FormDefinition } from '@waybill/domain';

export function checkCondition(condition: Condition, definition: FormDefinition): void {
  const problems = conditionProblems(condition, definition);
  if (problems.length > 0) throw Refusal.invalid(toFieldProblems(problems, ['condition']));
}

/** In a transaction, it also keeps the connection from being removed until the commit. */
export async function requireConnection(
  queries: Queries,
  workspaceId: string,
  kind: DestinationKind,
  connectionId: string | null,
): Promise<void> {
  const provider = kind.provider ?? (connectionId ? kind.optionalProvider : undefined);
  if (!provider) {
    if (connectionId) throw Refusal.invalidField('connectionId', 'This kind of destination uses none.');
    return;
  }
  const found = await queries.query(sql`
    select 1 from connections
    where id = ${connectionId} and workspace_id = ${workspaceId} and provider = ${provider.name}
    ${lockRows('connections')}`);
  if (found.length === 0)
    throw Refusal.invalidField(
      'connectionId',
      `Choose one of this workspace's ${provider.title} connections.`,
    );
}
