import { Injectable } from '@nestjs/common';
import { Refusal } from '@waybill/contracts';
import { among, Batcher, Database, fromJson, sql, type Flag, type Json } from '@waybill/database';
import {
  appearanceOf,
  inLanguage,
  readAnswers,
  scoreAnswers,
  type Answers,
  type Ending,
  type FormBackend,
  type FormDefinition,
  type Switches,
} from '@waybill/domain';
import { FormVersions } from '@waybill/forms';
import { BookingTokens } from '../bookings/booking-tokens';

interface FormRow {
  id: string;
  workspace_id: string;
  name: string;
  version: number | null;
  closed: Flag;
  allowed_origins: Json<string[]>;
  moved_from: FormBackend | null;
  require_identity: Flag;
  one_per_respondent: Flag;
  count_visits: Flag;
  continue_later: Flag;
  proof_of_work: Flag;
  destination_count: number;
}

export interface LiveForm extends Switches {
  id: string;
  workspaceId: string;
  name: string;
  version: number;
  definition: FormDefinition;
  allowedOrigins: string[];
  movedFrom: FormBackend | null;
  destinationCount: number;
}

/** Forms as respondents meet them. */
@Injectable()
export class LiveForms {
  // Read for every request, so that closing or publishing takes effect at once in every process.
  private readonly rows = new Batcher<string, FormRow | undefined>(async (ids) => {
    const rows = await this.database.intake.query<FormRow>(
      sql`select id, workspace_id, name, version, closed, allowed_origins, moved_from, require_identity, one_per_respondent,
        count_visits, continue_later, proof_of_work,
        (select count(*) from destinations where form_id = forms.id) as destination_count
        from forms where id ${among([...new Set(ids)])}`,
    );
    return ids.map((id) => rows.find((row) => row.id === id));
  });

  private readonly loading = new Map<string, Promise<FormDefinition>>();

  constructor(
    private readonly database: Database,
    private readonly versions: FormVersions,
    private readonly tokens: BookingTokens,
  ) {}

  /**
   * At the version that the respondent saw, by default the latest. Its definition is as it was written; `languages`
   * are for the refusal of a closed form.
   */
  async open(id: string, seenVersion?: number | null, languages?: string[]): Promise<LiveForm> {
    const form = await this.rows.add(id);
    if (!form?.version) throw new Refusal(404, 'There is no such form, or it is not published yet.');
    if (form.closed) {
      const latest = await this.definition(id, form.version);
      throw new Refusal(410, 'This form is closed.', { form: appearanceOf(inLanguage(latest, languages)) });
    }
    const version = seenVersion ?? form.version;
    if (version > form.version)
      throw Refusal.invalidField('formVersion', `This form has no version ${version}.`);
    return {
      id,
      workspaceId: form.workspace_id,
      name: form.name,
      version,
      definition: await this.definition(id, version),
      movedFrom: form.moved_from,
      requireIdentity: Boolean(form.require_identity),
      onePerRespondent: Boolean(form.one_per_respondent),
      countVisits: Boolean(form.count_visits),
      continueLater: Boolean(form.continue_later),
      proofOfWork: Boolean(form.proof_of_work),
      destinationCount: form.destination_count,
      allowedOrigins: fromJson(form.allowed_origins),
    };
  }

  /** Also of a form that is closed or not published, whose refusal a script must still understand. */
  async backendOf(id: string): Promise<FormBackend | null> {
    return (await this.rows.add(id))?.moved_from ?? null;
  }

  /** The ending that a complete submission earned, in its language, even if the form has since changed or closed. */
  async endingOf(
    id: string,
    submissionId: string,
    mayQuote = false,
  ): Promise<{ definition: FormDefinition; ending: Ending }> {
    const [row] = await this.database.query<{
      form_version: number;
      answers: Json<Answers>;
      language: string | null;
    }>(sql`
      select form_version, answers, revisions.language from submissions join revisions on revisions.id = revision_id
      where submissions.id = ${submissionId} and submissions.form_id = ${id} and completed_at is not null`);
    if (!row) throw Refusal.notFound('response');
    const written = await this.versions.definition(this.database, id, row.form_version);
    const definition = inLanguage(written, row.language);
    // A plain post may hold answers to questions that logic skips, which earn nothing.
    const { answers } = readAnswers(definition, 'complete', fromJson(row.answers));
    const { ending } = scoreAnswers(definition, answers, mayQuote ? answers : {});
    // Without the invitee: this page's address must give away no answer.
    return { definition, ending: this.tokens.invite(submissionId, ending).ending };
  }

  /** After a restart or a publish, every respondent asks for it at once. */
  private definition(id: string, version: number): Promise<FormDefinition> {
    const key = `${id} ${version}`;
    const loading =
      this.loading.get(key) ??
      this.versions.definition(this.database.intake, id, version).finally(() => this.loading.delete(key));
    this.loading.set(key, loading);
    return loading;
  }
}
