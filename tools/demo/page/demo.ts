import { defineQueryOptions } from '@pinia/colada';
import { createGlobalState } from '@vueuse/core';
import type { DemoState } from '../src/view';
import { useApiQuery } from './admin';

export async function call(method: string, path: string, body: object = {}): Promise<Response> {
  const json = { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(path, { method, ...(method !== 'GET' && json) });
  if (!response.ok) throw new Error(((await response.json()) as { message: string }).message);
  return response;
}

const stateQuery = defineQueryOptions({
  key: ['state'],
  query: async (): Promise<DemoState> => (await call('GET', '/state')).json(),
});

export const useDemo = createGlobalState(() => useApiQuery(stateQuery, { every: 700 }));

export function adminPage(
  formId: string,
  page: 'activity' | 'insights' | 'settings' | 'submissions',
): string {
  return `${useDemo().data?.waybillUrl}/forms/${formId}/${page}`;
}
