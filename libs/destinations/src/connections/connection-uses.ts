import type { ConnectionUse } from '@waybill/contracts';
import type { Queries } from '@waybill/database';

/** The destinations that send through connections. The delivery library, which owns them, provides this. */
export abstract class ConnectionUses {
  /** By form name, and then oldest first. */
  abstract of(
    queries: Queries,
    connectionIds: string[],
  ): Promise<(ConnectionUse & { connectionId: string })[]>;

  /** Ends the waits that rate limits imposed under the connection's last credential. */
  abstract liftHolds(connectionId: string): Promise<void>;
}
