import { Injectable } from '@nestjs/common';
import { Database, sql } from '@waybill/database';
import { DestinationKinds } from '@waybill/destinations';
import { ownTurn } from '@waybill/runtime';
import { LRUCache } from 'lru-cache';
import { CONFIG_STAMP } from '../groups/origins';

const DESTINATIONS_REMEMBERED = 10_000;

type Describe = Awaited<ReturnType<DestinationKinds['describeInForms']>>;

/** One destination's label takes the configs of all its form's, so they are decrypted only when one has changed. */
@Injectable()
export class FormLabels {
  private readonly known = new LRUCache<string, { stamps: string; describe: Describe }>({
    maxSize: DESTINATIONS_REMEMBERED,
  });

  constructor(
    private readonly database: Database,
    private readonly kinds: DestinationKinds,
  ) {}

  async of(formId: string): Promise<Describe> {
    const rows = await this.database.query(
      sql`select id, name, ${CONFIG_STAMP} as stamp from destinations where form_id = ${formId} order by id`,
    );
    const stamps = JSON.stringify(rows);
    const known = this.known.get(formId);
    if (known?.stamps === stamps) return known.describe;
    await ownTurn();
    const describe = await this.kinds.describeInForms(this.database, [formId]);
    this.known.set(formId, { stamps, describe }, { size: rows.length + 1 });
    return describe;
  }
}
