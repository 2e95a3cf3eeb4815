import { Injectable } from '@nestjs/common';
import {
  Refusal,
  sampleBookingChange,
  type DestinationPreview,
  type PreviewDestinationRequest,
} from '@waybill/contracts';
import { Database, newId, sql } from '@waybill/database';
import { DestinationKinds, TemplateFailed, type ConfigChange, type Payload } from '@waybill/destinations';
import { errorText, SAMPLE_RESPONDENT, sampleAnswers, sampleVisit, scoreAnswers } from '@waybill/domain';
import { findForm, FormVersions } from '@waybill/forms';
import { RateLimits, type RateLimit } from '@waybill/rate-limits';
import { ownTurn } from '@waybill/runtime';
import { deliveryKey, Payloads, UNREADABLE, type Contents } from '../outbox/payloads';
import { findDestination } from '../ownership';
import { requireConnection } from './destination-checks';

/** For each form. An editor asks once at each pause in the typing. */
const MOST_A_MINUTE = 300;

type Form = Pick<ConfigChange<unknown>, 'form' | 'definition'>;

/** What "Send test" would send. */
function sampleOf({ form, definition }: Form, isSigned: boolean): Contents {
  const answers = sampleAnswers(definition);
  const { score, outcome } = scoreAnswers(definition, answers);
  const id = newId();
  const submission = { id, sessionId: id, score, outcome };
  return {
    test: true,
    phase: 'complete',
    submittedAt: Date.now(),
    form,
    definition,
    submission,
    answers,
    utm: {},
    ...sampleVisit(definition),
    respondent: isSigned ? SAMPLE_RESPONDENT : undefined,
  };
}

/** Shows what settings that are not saved yet would send for a response. It sends and stores nothing. */
@Injectable()
export class Previews {
  private readonly limit: RateLimit;

  constructor(
    private readonly database: Database,
    private readonly kinds: DestinationKinds,
    private readonly versions: FormVersions,
    private readonly payloads: Payloads,
    limits: RateLimits,
  ) {
    const message = `Previews are limited to ${MOST_A_MINUTE} a minute.`;
    this.limit = limits.create({ name: 'preview', uses: MOST_A_MINUTE, perSeconds: 60, message });
  }

  async render(
    workspaceId: string,
    formId: string,
    request: PreviewDestinationRequest,
    { showsAnswers }: { showsAnswers: boolean },
  ): Promise<DestinationPreview> {
    const { id, name, version, requireIdentity } = await findForm(this.database, workspaceId, formId);
    const form = {
      form: { id, name },
      definition: await this.versions.definition(this.database, id, version),
    };
    const kind = this.kinds.named(request.kind);
    if (!kind.preview) throw Refusal.invalidField('kind', 'This kind of destination has no preview.');
    const edited = request.destinationId
      ? await findDestination(this.database, workspaceId, request.destinationId)
      : null;
    if (edited && (edited.formId !== formId || edited.kind !== request.kind))
      throw Refusal.notFound('destination');
    const { connectionId = edited?.connectionId ?? null } = request;
    if (connectionId) await requireConnection(this.database, workspaceId, kind, connectionId);

    await this.limit.take(formId);
    const response = showsAnswers ? await this.responseOf(formId, request.submissionId) : undefined;
    const contents = response ?? sampleOf(form, requireIdentity);
    const { event = contents.phase } = request;
    const told =
      event === 'booking'
        ? { ...contents, booking: sampleBookingChange(Date.now()) }
        : event === 'abandoned'
          ? { ...contents, phase: 'partial' as const, abandoned: true as const }
          : { ...contents, phase: event };
    const destination = edited ?? { kind: request.kind, keyIndex: 0 };
    const payload: Payload = {
      ...told,
      key: deliveryKey({ id: newId(), event, resend: 0 }, destination, told),
    };
    const change = {
      ...form,
      given: request.config,
      stored: (edited && this.kinds.openIfIntact(edited)?.config) ?? null,
      connectionId,
      connectionChanged: edited !== null && connectionId !== (edited.connectionId ?? null),
    };

    const shown = { submissionId: response?.submission.id ?? null, event };
    await ownTurn();
    try {
      const preview = await kind.preview(change, payload);
      return { ...shown, request: preview.request, error: null, warning: preview.warning ?? null };
    } catch (error) {
      if (!(error instanceof TemplateFailed)) throw error;
      return {
        ...shown,
        request: null,
        error: errorText(error.problem, error.detail ?? null),
        warning: null,
      };
    }
  }

  /** The chosen response, or else the latest that is not spam. */
  private async responseOf(formId: string, submissionId: string | undefined): Promise<Contents | undefined> {
    const [row] = await this.database.query<{ revision_id: string }>(sql`
      select revision_id from submissions
      where form_id = ${formId} and ${submissionId ? sql`id = ${submissionId}` : sql`spam = ${false}`}
      order by created_at desc, id desc limit 1`);
    const contents =
      row && (await this.payloads.contents(this.database, [row.revision_id])).get(row.revision_id);
    if (contents && contents !== UNREADABLE) return contents;
    if (submissionId) throw Refusal.notFound('response');
    return undefined;
  }
}
