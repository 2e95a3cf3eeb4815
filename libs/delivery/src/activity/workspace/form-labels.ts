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
  private readonly known = new LRUCache<string, { stamps: string | null; describe: Describe }>({
    maxSize: DESTINATIONS_REMEMBERED,
  });

  constructor(
    private readonly database: Database,
    private readonly kinds: DestinationKinds,
  ) {}

  async of(formId: string): Promise<Describe> {
    const [row] = await this.database.query<{ stamps: string | null; count: number }>(sql`
      select string_agg(cast(id as text) || ${CONFIG_STAMP} || coalesce(name, ''), ' ') as stamps, count(*) as count
      from destinations where form_id = ${formId}`);
    const { stamps = null, count = 0 } = row ?? {};
    const known = this.known.get(formId);
    if (known?.stamps === stamps) return known.describe;
    await ownTurn();
    const describe = await this.kinds.describeInForms(this.database, [formId]);
    this.known.set(formId, { stamps, describe }, { size: count + 1 });
    return describe;
  }
}
