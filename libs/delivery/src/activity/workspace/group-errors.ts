import type { TroubleGroup } from '@waybill/contracts';
import { among, sql, toJson, type Json, type Queries } from '@waybill/database';
import type { Problem } from '@waybill/domain';
import { explain } from '../delivery-row';
import { withPresentAdvice } from '../present-advice';
import type { GroupFacts } from './group-facts';

type Explained = Pick<TroubleGroup, 'lastError' | 'advice'>;
type Stored = { id: string; problem: Json<Problem> | null; detail: string | null };

/**
 * Each group's latest error in words. What the other side said is read only now, so that an overview never keeps
 * it beyond an erasure.
 */
export async function errorsOfGroups(
  queries: Queries,
  groups: GroupFacts[],
): Promise<(group: GroupFacts) => Explained> {
  const stored = await queries.query<Stored>(sql`
    select id, problem, detail from deliveries where id ${among(groups.flatMap(({ latest }) => latest?.trouble.deliveryId ?? []))}
    union all
    select id, problem, null from connections where id ${among(groups.flatMap(({ reconnectId }) => reconnectId ?? []))}`);
  const byId = new Map<string | null, Stored>(stored.map((row) => [row.id, row]));

  const failures = groups.flatMap((group) => {
    if (!group.latest) return [];
    const { deliveryId, erredAt } = group.latest.trouble;
    const [problem, present] = [toJson(group.latest.trouble.problem), byId.get(deliveryId)];
    const detail = present?.problem === problem ? present.detail : null;
    return { group, destination_id: group.latest.id, changed_at: erredAt ?? 0, problem, detail };
  });
  const advised = new Map((await withPresentAdvice(queries, failures)).map((row) => [row.group, row]));

  return (group) => {
    const { error, advice } = explain(byId.get(group.reconnectId) ?? advised.get(group));
    return { lastError: error, advice };
  };
}
