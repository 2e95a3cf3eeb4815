import type { CopyHolder, ErasureReceipt } from '@waybill/contracts';
import { among, sql, type Queries } from '@waybill/database';
import type { Copies, CopiesFound } from '@waybill/delivery';
import { talliedEntries } from '../insights/tallied-responses';
import { DESTINATIONS } from '../insights/tally';
import type { NamedForm } from './find-person';
import type { Person } from './person';

const REMOVED = 'A removed destination';

type Holder = Omit<CopyHolder, 'responseIds'> & {
  /** By response id, whether it is certain to have a copy. */
  has: Map<string, boolean>;
};

export type CopyList = Pick<ErasureReceipt, 'destinations' | 'possibleDestinations' | 'atFormerTargets'>;

/** A removed destination takes its history with it, but insights remember that it had a complete response. */
async function countedCopies(
  queries: Queries,
  formId: string,
  ids: string[],
): Promise<CopiesFound['copies']> {
  const marked = await queries.query<{ submissionId: string; destinationId: string }>(sql`
    select submission_id as "submissionId", destination_id as "destinationId" from tally_marks
    where form_id = ${formId} and submission_id ${among(ids)} and destination_id is not null`);
  const tallied = [...(await talliedEntries(queries, ids))].flatMap(([submissionId, { details }]) =>
    Object.keys(details?.[DESTINATIONS] ?? {}).map((destinationId) => ({ submissionId, destinationId })),
  );
  return [...marked, ...tallied].map((copy) => ({ isCertain: true, ...copy }));
}

async function lastNameOf(queries: Queries, formId: string, destinationId: string): Promise<string> {
  const [entry] = await queries.query<{ name: string | null }>(sql`
    select target_name as name from audit_entries
    where workspace_id = (select workspace_id from forms where id = ${formId})
      and action = 'destination.removed' and target_id = ${destinationId} order by created_at desc limit 1`);
  return entry?.name ?? REMOVED;
}

/** Gathers which destinations have a person's responses. Reading the same responses again only adds what is new. */
export class CopyLedger {
  /** Rises whenever a reading shows something new. */
  changeCount = 0;

  private readonly holders = new Map<string, Holder>();
  private readonly atFormerTargets = new Set<string>();

  constructor(
    private readonly copies: Copies,
    private readonly person: Person,
  ) {}

  async read(queries: Queries, form: NamedForm, submissionIds: string[]): Promise<void> {
    const { copies, destinations, atFormerTargets } = await this.copies.of(queries, form.id, submissionIds);
    for (const id of atFormerTargets) this.atFormerTargets.add(id);
    for (const copy of [...copies, ...(await countedCopies(queries, form.id, submissionIds))]) {
      const { destinationId: id, submissionId, isCertain } = copy;
      let holder = this.holders.get(id);
      if (!holder) {
        const { kind = null, label = await lastNameOf(queries, form.id, id) } = destinations.get(id) ?? {};
        holder = { id, form, kind, label: this.safe(label, kind ?? REMOVED), removed: !kind, has: new Map() };
        this.holders.set(id, holder);
      }
      const known = holder.has.get(submissionId);
      if (known || known === isCertain) continue;
      holder.has.set(submissionId, isCertain);
      this.changeCount++;
    }
  }

  list(): CopyList {
    const holding = (wanted: boolean) =>
      [...this.holders.values()].flatMap(({ has, ...holder }) => {
        const responseIds = [...has].flatMap(([id, isCertain]) => (isCertain === wanted ? id : [])).sort();
        return responseIds.length > 0 ? { ...holder, responseIds } : [];
      });
    return {
      destinations: holding(true),
      possibleDestinations: holding(false),
      atFormerTargets: [...this.atFormerTargets].sort(),
    };
  }

  /** A notice may be called after its recipients, of whom the person may be one. */
  private safe(label: string, otherwise: string): string {
    const bearing = this.person.bearingOf(label);
    return bearing === 'theirs' || bearing === 'mention' ? otherwise : label;
  }
}
