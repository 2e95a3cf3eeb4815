import { Injectable } from '@nestjs/common';
import { among, byWeight, Database, sql, type DestinationRecord } from '@waybill/database';
import { DestinationKinds } from '@waybill/destinations';
import { giveWayIfDue } from '@waybill/runtime';
import { LRUCache } from 'lru-cache';

const REMEMBERED = 20_000;

/** For a row of `destinations`: the start of its sealed config, whose random nonce changes whenever it is saved. */
export const CONFIG_STAMP = sql`substr(sealed_config, 1, 24)`;

export interface Stamped {
  id: string;
  connectionId: string | null;
  configStamp: string;
  configBytes: number;
}
type Sealed = Stamped & Pick<DestinationRecord, 'kind' | 'sealedConfig'>;

const keyOf = ({ id, connectionId, configStamp }: Stamped) => `${id} ${connectionId} ${configStamp}`;

/** An origin is stored only inside the encrypted config, so each is remembered until that changes. */
@Injectable()
export class Origins {
  private readonly known = new LRUCache<string, string>({ max: REMEMBERED });

  constructor(
    private readonly database: Database,
    private readonly kinds: DestinationKinds,
  ) {}

  /** By destination. One that has just been removed is left out. */
  async of(destinations: Stamped[]): Promise<Map<string, string>> {
    const origins = new Map<string, string>();
    for (const destination of destinations) {
      const origin = this.known.get(keyOf(destination));
      if (origin) origins.set(destination.id, origin);
    }
    const unknown = destinations.filter(({ id }) => !origins.has(id));
    for (const batch of byWeight(unknown, ({ configBytes }) => configBytes)) {
      const rows = await this.database.query<Sealed>(sql`
        select id, kind, connection_id as "connectionId", sealed_config as "sealedConfig", ${CONFIG_STAMP} as "configStamp"
        from destinations where id ${among(batch.map(({ id }) => id))}`);
      for (const row of rows) {
        await giveWayIfDue();
        const origin = this.kinds.originOf(row);
        this.known.set(keyOf(row), origin);
        origins.set(row.id, origin);
      }
    }
    return origins;
  }
}
