import { Injectable } from '@nestjs/common';
import { record, type Actor } from '@waybill/audit';
import {
  IMPORT_LIMITS,
  Refusal,
  type ImportOptions,
  type ImportPreview,
  type ImportProgress,
  type ImportResult,
} from '@waybill/contracts';
import { BATCH_BYTES, Database, ROW_BYTES, Upkeep } from '@waybill/database';
import { findForm, FormVersions } from '@waybill/forms';
import { giveWayIfDue } from '@waybill/runtime';
import { SubmissionScanner } from '../responses/submission-scanner';
import { csvRows } from './csv-rows';
import { Identities } from './identity';
import { ImportPlan, type FormToFill } from './import-plan';
import type { RowReader } from './read-row';
import { refusedFile } from './refused-file';
import { judgeRows, storeRows, type Candidate, type ImportedForm } from './store-rows';
import { refuseIfTooLarge, startOf, Upload } from './upload';

export interface ImportRequest {
  actor: Actor;
  formId: string;
  body: AsyncIterable<Uint8Array>;
  /** The body's length, where the request states it. */
  bytes: number;
  options: ImportOptions;
  /** Aborts when nobody waits for the reply any longer. */
  signal: AbortSignal;
}

interface SurveyedFile {
  form: ImportedForm;
  plan: ImportPlan;
  batches: AsyncIterable<Candidate[]>;
}

/** In one process. Each holds a file on the disk and a batch in memory. */
const MOST_AT_ONCE = 8;

async function* candidates(
  upload: Upload,
  plan: ImportPlan,
  formId: string,
  reader: RowReader,
  signal: AbortSignal,
): AsyncGenerator<Candidate[]> {
  const identities = new Identities(formId, plan.columns, plan.survey.rows);
  const batch: Candidate[] = [];
  let bytes = 0;
  for await (const rows of csvRows(upload.chunks(), plan.table)) {
    for (const row of rows) {
      signal.throwIfAborted();
      await giveWayIfDue();
      const reading = reader.read(row);
      batch.push({ reading, identity: identities.of(reading) });
      // A response is two rows of the database. An extra answer repeats its heading.
      bytes += 2 * ROW_BYTES + row.cells.reduce((sum, cell) => sum + 8 + (cell ? cell.length + 50 : 0), 0);
      if (bytes < BATCH_BYTES) continue;
      bytes = 0;
      yield batch.splice(0);
    }
  }
  if (batch.length > 0) yield batch;
}

/** Brings responses in from a CSV file. Each call gets the file anew, and keeps nothing of it. */
@Injectable()
export class ImportService {
  private running = 0;

  constructor(
    private readonly database: Database,
    private readonly versions: FormVersions,
    private readonly scanner: SubmissionScanner,
    private readonly upkeep: Upkeep,
  ) {}

  async preview(request: ImportRequest): Promise<ImportPreview> {
    const form = await this.publishedForm(request);
    return (await ImportPlan.of(await startOf(request.body), form, request.options)).preview();
  }

  import(
    request: ImportRequest,
    dryRun: boolean,
    report: (progress: ImportProgress) => void,
  ): Promise<ImportResult> {
    return this.withFile(request, report, async ({ form, plan, batches }) => {
      const result: ImportResult = {
        imported: 0,
        duplicates: 0,
        refused: 0,
        problems: [],
        dryRun,
        ...plan.summary(),
      };
      for await (const batch of batches) {
        const { accepted, duplicates, refused } = dryRun
          ? await judgeRows(this.database, form.id, batch)
          : await this.upkeep.batch(async (tx) => {
              const verdicts = await storeRows(tx, form, batch);
              // One entry stands for the whole file, and is stored with its first response.
              if (result.imported === 0 && verdicts.accepted.length > 0)
                await record(tx, request.actor, 'responses.imported', {
                  formId: form.id,
                  details: { rowsInFile: plan.survey.rows },
                });
              return verdicts;
            });
        result.imported += accepted.length;
        result.duplicates += duplicates;
        result.refused += refused.length;
        const room = IMPORT_LIMITS.listedProblems - result.problems.length;
        result.problems.push(...refused.flatMap(({ problems }) => problems).slice(0, room));
        report({ done: result.imported + result.duplicates + result.refused, total: plan.survey.rows });
      }
      return result;
    });
  }

  /** Writes the rows that an import would refuse, as CSV. The first write comes once the file is known to be sound. */
  writeRefused(request: ImportRequest, write: (text: string) => Promise<void>): Promise<void> {
    return this.withFile(
      request,
      () => undefined,
      async ({ form, plan, batches }) => {
        const file = refusedFile(plan.table);
        await write(file.start);
        for await (const batch of batches) {
          const { refused } = await judgeRows(this.database, form.id, batch);
          if (refused.length > 0) await write(file.rows(refused));
        }
      },
    );
  }

  /** Reads the whole file once before `work` begins, so that a fault of the file as a whole stores nothing. */
  private async withFile<Result>(
    request: ImportRequest,
    report: (progress: ImportProgress) => void,
    work: (file: SurveyedFile) => Promise<Result>,
  ): Promise<Result> {
    const { body, bytes, options, signal } = request;
    const form = await this.publishedForm(request);
    refuseIfTooLarge(bytes);
    if (this.running >= MOST_AT_ONCE)
      throw new Refusal(503, 'Waybill is busy with other imports. Send the file again shortly.', {
        retryAfterSeconds: 10,
      });
    this.running++;
    return Upload.during(body, async (upload) => {
      const plan = await ImportPlan.of(await startOf(upload.chunks()), form, options);
      plan.refuseIfUnmatched();
      for await (const rows of csvRows(upload.chunks(), plan.table)) {
        signal.throwIfAborted();
        for (const row of rows) plan.survey.add(row);
        report({ done: plan.survey.rows, total: null });
      }
      return work({ form, plan, batches: candidates(upload, plan, form.id, plan.rowReader(), signal) });
    }).finally(() => this.running--);
  }

  private async publishedForm({ actor, formId }: ImportRequest): Promise<ImportedForm & FormToFill> {
    const form = await findForm(this.database, actor.workspaceId, formId);
    const { id, name, version } = form;
    if (!version)
      throw new Refusal(409, 'Publish the form first: responses are stored against a published version.');
    const definition = await this.versions.definition(this.database, id, version);
    return { id, name, version, definition, timeZone: await this.scanner.timeZoneOf(form) };
  }
}
