import type { ConnectionUse } from '@waybill/contracts';
import { among, countOf, FAILED_ROWS, sql, type Queries } from '@waybill/database';

/** The rows that failed before the reconnection are counted if they are few, and otherwise those that failed after it. */
const FEW = 1000;
const FEW_BEFORE = sql`(select count(*) from (select 1 ${FAILED_ROWS} and changed_at <= reconnected_at limit ${FEW}) as few)`;

export function usesOf(
  queries: Queries,
  connectionIds: string[],
): Promise<(ConnectionUse & { connectionId: string })[]> {
  return queries.query(sql`
    select connections.id as "connectionId", destinations.id as "destinationId",
      forms.id as "formId", forms.name as "formName",
      case when not destinations.enabled or broken_at is not null or reconnected_at is null then 0
        when ${FEW_BEFORE} < ${FEW} then ${FEW_BEFORE}
        else ${countOf('failed')} - (select count(*) ${FAILED_ROWS} and changed_at > reconnected_at)
      end as "awaitingRetry"
    from connections
    join destinations on destinations.connection_id = connections.id
    join forms on forms.id = destinations.form_id
    where connections.id ${among(connectionIds)}
    order by forms.name, destinations.created_at`);
}
