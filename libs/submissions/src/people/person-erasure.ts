import { Injectable } from '@nestjs/common';
import { record, type Details } from '@waybill/audit';
import { Refusal, type CopyHolder, type ErasureReceipt, type PersonErasureRequest } from '@waybill/contracts';
import { Database, newId, toTimestamp, Upkeep, type Queries } from '@waybill/database';
import { Copies } from '@waybill/delivery';
import { FileEraser } from '@waybill/files';
import { ownTurn } from '@waybill/runtime';
import { eraseLinks } from '../later/link-erasure';
import { batchesOf } from '../responses/batches';
import { Erasure, type Erased } from '../responses/erasure';
import { inRuns } from './all-revisions';
import { CopyLedger } from './copy-ledger';
import { countsOf, findPerson, type Found, type FoundInForm, type Seeker } from './find-person';
import { notesOn } from './receipt-notes';

const idsIn = ({ responses }: FoundInForm) => responses.map(({ id }) => id);
const named = (holders: CopyHolder[]) => holders.map(({ form, label }) => `${form.name}: ${label}`).sort();

/** For when a receipt is lost. The audit log cuts each list, and says how many more it had. */
function detailsOf(found: Found, ledger: CopyLedger): Details {
  const { destinations, possibleDestinations, atFormerTargets } = ledger.list();
  return {
    searchedBy: found.person.by,
    ...countsOf(found),
    responseIds: found.forms.flatMap(idsIn),
    destinations: named(destinations),
    possibleDestinations: named(possibleDestinations),
    atFormerTargets: atFormerTargets.length || undefined,
    formsLeftOut: found.formsLeftOut || undefined,
  };
}

/** Erases all that a search for a person finds, and says where copies went. */
@Injectable()
export class PersonErasure {
  constructor(
    private readonly database: Database,
    private readonly copies: Copies,
    private readonly erasure: Erasure,
    private readonly files: FileEraser,
    private readonly upkeep: Upkeep,
  ) {}

  async erase(seeker: Seeker, { expected, ...request }: PersonErasureRequest): Promise<ErasureReceipt> {
    const found = await findPerson(this.database, seeker, request);
    const { responseCount } = countsOf(found);
    if (expected !== undefined && expected !== responseCount)
      throw new Refusal(
        409,
        `The count of responses is now ${responseCount}, not ${expected}, so nothing was erased. Search again.`,
      );

    const id = newId();
    const ledger = new CopyLedger(this.copies, found.person);
    const erased = await this.eraseFound(seeker, id, found, ledger);
    const receipt = {
      id,
      erasedAt: toTimestamp(Date.now()),
      erasedBy: seeker.name,
      searchedBy: found.person.by,
      responseCount: erased.responseIds.length,
      ...erased,
      ...ledger.list(),
      exceptedIds: found.exceptedIds,
      mentionCount: found.mentions.length,
      formsLeftOut: found.formsLeftOut,
    };
    return { ...receipt, notes: notesOn(receipt) };
  }

  /**
   * Where copies went can only be read before the erasure, so the first transaction that erases records all of it. A
   * later one records it again if a delivery has got further meanwhile.
   */
  private async eraseFound(
    seeker: Seeker,
    receiptId: string,
    found: Found,
    ledger: CopyLedger,
  ): Promise<Erased> {
    for (const inForm of found.forms) {
      for (const ids of inRuns(idsIn(inForm))) {
        await ownTurn();
        await this.database.snapshot((tx) => ledger.read(tx, inForm.form, ids));
      }
    }

    const erased: Erased = { responseIds: [], fileCount: 0, linkCount: 0 };
    // A transaction may be undone and run again, so an entry counts as written only once its step has returned.
    let recorded: number | undefined;
    let recording: number | undefined;
    async function recordNews(tx: Queries): Promise<void> {
      recording = ledger.changeCount;
      if (recording === recorded) return;
      await record(tx, seeker, 'person.erased', {
        target: { id: receiptId },
        details: detailsOf(found, ledger),
      });
    }
    function add({ responseIds, fileCount, linkCount }: Erased): void {
      recorded = recording;
      erased.responseIds.push(...responseIds);
      erased.fileCount += fileCount;
      erased.linkCount += linkCount;
    }

    for (const inForm of found.forms) {
      const { form, linkIds } = inForm;
      // Links go last, since one may be the only way to find its response again after a failure.
      for (const batch of await this.batchesIn(inForm)) {
        const onErasing = (tx: Queries, ids: string[]) =>
          ledger.read(tx, form, ids).then(() => recordNews(tx));
        add(await this.erasure.deleteInBatches(form.id, batch, { onErasing, onlyTheirOwnLinks: true }));
      }
      for (const ids of inRuns(linkIds)) {
        const { count, fileIds } = await this.upkeep.batch(async (tx) => {
          const links = await eraseLinks(tx, form.id, ids);
          if (links.count > 0) await recordNews(tx);
          return links;
        });
        await this.files.erase(fileIds);
        add({ responseIds: [], fileCount: fileIds.length, linkCount: count });
      }
    }
    if (found.forms.length > 0) await this.upkeep.wipeErasedRows();
    return erased;
  }

  private async batchesIn(inForm: FoundInForm): Promise<string[][]> {
    const batches: string[][] = [];
    for (const ids of inRuns(idsIn(inForm)))
      batches.push(...(await batchesOf(this.database, inForm.form.id, ids)));
    return batches;
  }
}
