import { defineQueryOptions } from '@pinia/colada';
import { allPages, hasStatus } from '@waybill/api-client';
import type { Choice } from '@waybill/contracts';
import type { ZodType } from 'zod';
import { api } from '../api/client';
import { keys } from './keys';

/** Together a little over a minute, which is the window of the providers' quotas. */
const WAITS_MS = [2000, 5000, 15_000, 45_000];

async function waitingOutRateLimit<Reply>(request: () => Promise<Reply>): Promise<Reply> {
  for (const wait of WAITS_MS) {
    try {
      return await request();
    } catch (error) {
      if (!hasStatus(error, 429)) throw error;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
  return request();
}

interface ChoiceList<Item> {
  connectionId: string;
  /** A key of the provider's `choices`. */
  list: string;
  parent?: string;
  /** The document names only an item's id and label. This checks for the members that the provider adds. */
  item: ZodType<Item>;
}

/** Every item of a provider's list, such as its channels. */
export function choicesQuery<Item extends Choice>({ connectionId, list, parent, item }: ChoiceList<Item>) {
  const loadPage = (cursor?: string) =>
    api.get('/api/v1/connections/{id}/choices/{list}', {
      path: { id: connectionId, list },
      query: { parent, cursor },
    });
  return defineQueryOptions({
    key: [...keys.choices, connectionId, list, parent ?? null],
    async query() {
      const choices: Choice[] = await allPages(({ cursor }) => waitingOutRateLimit(() => loadPage(cursor)));
      return choices.map((choice) => item.parse(choice));
    },
  });
}
