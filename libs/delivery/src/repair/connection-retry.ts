import { Injectable } from '@nestjs/common';
import { Refusal, type RepairResult } from '@waybill/contracts';
import { Database, DestinationEntity } from '@waybill/database';
import { ConnectionsService } from '@waybill/destinations';
import { BulkActions } from '../recovery/bulk-actions';
import { Holds } from './holds';
import { RepairLimits } from './repair-limits';

/** A recovery of every destination that sends through a connection, in whichever form. It counts as one repair. */
@Injectable()
export class ConnectionRetry {
  constructor(
    private readonly database: Database,
    private readonly connections: ConnectionsService,
    private readonly bulk: BulkActions,
    private readonly holds: Holds,
    private readonly limits: RepairLimits,
  ) {}

  async retry(workspaceId: string, connectionId: string): Promise<RepairResult> {
    const { brokenAt, displayName } = await this.connections.get(workspaceId, connectionId);
    if (brokenAt) throw new Refusal(409, `Reconnect ${displayName} first.`);
    await this.limits.repairs.take(connectionId);
    const users = await this.database.em.find(DestinationEntity, { connectionId }, { fields: ['id'] });
    const ids = users.map(({ id }) => id);
    const [result, retried] = await this.bulk.retryDestinations(workspaceId, ids);
    return this.holds.addTo(result, retried);
  }
}
