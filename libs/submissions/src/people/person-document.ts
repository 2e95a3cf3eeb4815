import { fromJson, sql, SubmissionEntity, toTimestamp, type Database, type Json } from '@waybill/database';
import { bookingEntries, type Copies } from '@waybill/delivery';
import { plainLabel } from '@waybill/domain';
import { cleanFileName, filesOf, unclaimedAmong, type OwnedFile } from '@waybill/files';
import type { Progress } from '../later/stored-links';
import type { FormHistory } from '../responses/form-history';
import { readRow } from '../responses/stored-submission';
import { allRevisions, type RevisionRow } from './all-revisions';
import { CopyLedger } from './copy-ledger';
import type { Found, NamedForm } from './find-person';

interface Sources {
  database: Database;
  copies: Copies;
  history: FormHistory;
  publicUrl: string;
}

interface LinkRow {
  address: string;
  respondent_id: string | null;
  page: string | null;
  language: string | null;
  progress: Json<Progress>;
  file_ids: Json<string[]>;
  created_at: number;
  expires_at: number;
}

type Text = AsyncGenerator<string>;

const indented = (value: unknown, depth: number) =>
  JSON.stringify(value, null, 2).replaceAll('\n', `\n${'  '.repeat(depth)}`);

/** An object's text without its end, so that a member which is too large to hold at once can follow. */
const opened = (members: object, depth: number) => indented(members, depth).replace(/\s*\}$/, ',');

/** The text of a member that is a list, from the text of each item. An item that has none is left out. */
async function* listMember(name: string, items: Iterable<Text> | AsyncIterable<Text>, depth: number): Text {
  const line = `\n${'  '.repeat(depth)}`;
  let before = '';
  yield `${line}"${name}": [`;
  for await (const item of items) {
    const first = await item.next();
    if (first.done) continue;
    yield `${before}${line}  ${first.value}`;
    yield* item;
    before = ',';
  }
  yield before ? `${line}]` : ']';
}

function progressOf(stored: Json<Progress>): unknown {
  try {
    const { values, unsentFiles, utm, attribution } = fromJson(stored);
    return { answers: values, unsentFiles, utm, attribution };
  } catch {
    return { damaged: stored };
  }
}

/** The `data.json` of a person's export, written a piece at a time. */
export class PersonDocument {
  /** By file id, for the files that the text has named so far. */
  readonly filePaths = new Map<string, string>();

  constructor(
    private readonly sources: Sources,
    private readonly found: Found,
  ) {}

  async *text(): Text {
    const { forms, person, formsLeftOut } = this.found;
    yield opened({ exportedAt: toTimestamp(Date.now()), searchedBy: person.by, formsLeftOut }, 0);
    const responses = forms.flatMap(({ form, responses }) =>
      responses.map(({ id }) => this.response(form, id)),
    );
    yield* listMember('responses', responses, 1);
    yield ',';
    const links = forms.flatMap(({ form, linkIds }) => linkIds.map((id) => this.link(form, id)));
    yield* listMember('links', links, 1);
    yield '\n}\n';
  }

  private async *response(form: NamedForm, id: string): Text {
    const { database, copies } = this.sources;
    const stored = await database.em.findOne(SubmissionEntity, { id });
    if (!stored) return;
    const ledger = new CopyLedger(copies, this.found.person);
    await ledger.read(database, form, [id]);
    const { destinations, possibleDestinations } = ledger.list();
    const bookings = (await bookingEntries(database, [id])).get(id) ?? [];
    const facts = {
      id,
      form,
      phase: stored.phase,
      spam: stored.spam,
      honeypot: stored.honeypot ?? null,
      device: stored.device ?? null,
      createdAt: toTimestamp(stored.createdAt),
      importedAt: toTimestamp(stored.importedAt ?? null),
      bookings: bookings.map(({ provider, externalId, status, startsAt, bookedAt }) => ({
        provider,
        id: externalId,
        status,
        startsAt: toTimestamp(startsAt),
        bookedAt: toTimestamp(bookedAt),
      })),
      files: this.listed(await filesOf(database, id)),
      // The file is meant for the person, who has no business with the team's addresses and channels.
      sentTo: destinations.map(({ kind }) => kind ?? 'removed'),
      perhapsSentTo: possibleDestinations.map(({ kind }) => kind ?? 'removed'),
    };
    yield opened(facts, 2);
    yield* listMember('revisions', this.revisions(form, id), 3);
    yield '\n    }';
  }

  private async *revisions(form: NamedForm, id: string): AsyncGenerator<Text> {
    for await (const rows of allRevisions(this.sources.database, [id]))
      for (const row of rows) yield this.revision(form, row);
  }

  private async *revision(form: NamedForm, row: RevisionRow): Text {
    const { database, history, publicUrl } = this.sources;
    const fields = await history.fieldsOf(database, form.id, row.form_version);
    const { answers, utm, respondent, language, attribution } = readRow(row, fields, publicUrl);
    const questions = Object.keys(answers).map((key) => [
      key,
      plainLabel(fields.get(key)?.label ?? '') || key,
    ]);
    const revision = {
      submittedAt: toTimestamp(row.submitted_at),
      latest: Boolean(row.isLatest),
      phase: row.phase,
      questions: Object.fromEntries(questions) as Record<string, string>,
      answers,
      respondent,
      language,
      utm,
      attribution,
      score: row.score,
      outcome: row.outcome,
    };
    yield indented(revision, 4);
  }

  private async *link(form: NamedForm, id: string): Text {
    const { database } = this.sources;
    const [row] = await database.query<LinkRow>(sql`
      select address, respondent_id, page, language, progress, file_ids, created_at, expires_at
      from resume_links where id = ${id}`);
    if (!row) return;
    const link = {
      form,
      mailedTo: row.address,
      respondentId: row.respondent_id,
      page: row.page,
      language: row.language,
      createdAt: toTimestamp(row.created_at),
      expiresAt: toTimestamp(row.expires_at),
      saved: progressOf(row.progress),
      files: this.listed(await unclaimedAmong(database, form.id, fromJson(row.file_ids))),
    };
    yield indented(link, 2);
  }

  private listed(files: OwnedFile[]) {
    return files.map((file) => {
      const path = `files/${file.id}/${cleanFileName(file.name)}`;
      this.filePaths.set(file.id, path);
      return { ...file, path };
    });
  }
}
