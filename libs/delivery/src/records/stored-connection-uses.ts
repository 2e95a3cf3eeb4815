import { Injectable } from '@nestjs/common';
import type { ConnectionUse } from '@waybill/contracts';
import { among, Database, NOW, sql, Upkeep, type Queries } from '@waybill/database';
import type { ConnectionUses } from '@waybill/destinations';
import { liftHold } from '../destinations/lift-hold';
import { countOf, FAILED_ROWS } from '../outbox/delivery-counts';
import { resumeMended } from '../restoring/restored';

/** The rows that failed before the reconnection are counted if they are few, and otherwise those that failed after it. */
const FEW = 1000;
const FEW_BEFORE = sql`(select count(*) from (select 1 ${FAILED_ROWS} and changed_at <= reconnected_at limit ${FEW}) as few)`;

@Injectable()
export class StoredConnectionUses implements ConnectionUses {
  constructor(
    private readonly database: Database,
    private readonly upkeep: Upkeep,
  ) {}

  of(queries: Queries, connectionIds: string[]): Promise<(ConnectionUse & { connectionId: string })[]> {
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

  async liftHolds(connectionId: string): Promise<void> {
    const held = await this.database.query<{ id: string }>(
      sql`select id from destinations where connection_id = ${connectionId} and held_until > ${NOW}`,
    );
    for (const { id } of held) await liftHold(this.upkeep, id);
    await resumeMended(this.database, sql`connection_id = ${connectionId}`);
  }
}
