import { Injectable } from '@nestjs/common';
import type { Actor } from '@waybill/audit';
import { Refusal, type RepairResult } from '@waybill/contracts';
import { ConnectionsService } from '@waybill/destinations';
import type { Reach } from '@waybill/forms';
import { BulkActions } from '../recovery/bulk-actions';
import { Holds } from './holds';
import { RepairLimits } from './repair-limits';

/** A recovery of every destination that sends through a connection, in whichever form the caller can open. It counts as one repair. */
@Injectable()
export class ConnectionRetry {
  constructor(
    private readonly connections: ConnectionsService,
    private readonly bulk: BulkActions,
    private readonly holds: Holds,
    private readonly limits: RepairLimits,
  ) {}

  async retry(actor: Actor & Reach, connectionId: string): Promise<RepairResult> {
    const { brokenAt, displayName, usedBy } = await this.connections.get(actor, connectionId);
    if (brokenAt) throw new Refusal(409, `Reconnect ${displayName} first.`);
    await this.limits.repairs.take(connectionId);
    const ids = usedBy.map(({ destinationId }) => destinationId);
    const [result, retried] = await this.bulk.retryDestinations(actor, ids);
    return this.holds.addTo(result, retried);
  }
}
