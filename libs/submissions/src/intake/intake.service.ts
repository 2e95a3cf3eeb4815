import { Injectable } from '@nestjs/common';
import { Refusal, type SubmitRequest, type SubmitResult } from '@waybill/contracts';
import { Batcher, Database, ROW_BYTES, Vault } from '@waybill/database';
import { Dispatcher } from '@waybill/delivery';
import {
  cleanAttribution,
  cleanUtm,
  evaluateSubmission,
  filesIn,
  honeypotText,
  inLanguage,
  inviteeOf,
  loadRuleTools,
  proofChallenge,
  recordedLanguage,
  type Answers,
  type PlainPost,
} from '@waybill/domain';
import { RateLimits, type RateLimit } from '@waybill/rate-limits';
import { Settings } from '@waybill/settings';
import { v4 as randomUuid } from 'uuid';
import { BookingTokens } from '../bookings/booking-tokens';
import { Identities } from '../identity/identities';
import { identityRefusal } from '../identity/identity-refusal';
import { browserOf } from '../insights/segments';
import { Attachments, filesGone, holdsFiles, invalidAnswers, type Attached } from './attachments';
import { isAllowed, suspicion, type Client } from './client';
import { LiveForms, type LiveForm } from './live-forms';
import { isProof } from './proof-of-work';
import { FilesTaken, storeSubmissions, type Arrival, type Refused, type Storing } from './store-submissions';

const lengthOf = (answers: Answers) =>
  Object.values(answers).reduce<number>(
    (sum, answer) => sum + (typeof answer === 'string' ? answer : JSON.stringify(answer)).length,
    0,
  );

/** A post that is sent twice uploads its files twice, under other ids. */
function withFilesByContent({ answers, uploads }: Attached): object {
  if (uploads.length === 0) return answers;
  const contents = new Map(uploads.map(({ file, sha256 }) => [file.id, [file.name, sha256]]));
  return Object.entries(answers).map(([key, answer]) => {
    const files = filesIn(answer);
    return [key, files.length > 0 ? files.map(({ id }) => contents.get(id)) : answer];
  });
}

/** Only the engine counts visits, and it always sends `attribution`. */
function visitOf(
  form: LiveForm,
  request: SubmitRequest & { post?: PlainPost },
  client: Client,
): Pick<Arrival, 'device' | 'visited'> {
  if (!form.countVisits) return { device: null, visited: false };
  const { device, isCrawler } = browserOf(client.userAgent);
  const isCounted = !isCrawler && isAllowed(client, form.allowedOrigins);
  return { device, visited: isCounted && !request.post && Boolean(request.attribution) };
}

/** A session's refusal has no `identity` member, which tells the widget to begin a new session. */
function refusalOf(refused: Refused): Refusal {
  if (refused === 'already_responded') return identityRefusal(refused);
  const reason = {
    too_late: 'This session was completed over an hour ago and can no longer change.',
    not_theirs: 'This session belongs to another respondent.',
  }[refused];
  return new Refusal(409, `${reason} Send the answers under a new sessionId.`);
}

/** validate → store with its deliveries → wake. Nothing but the database is on a respondent's path. */
@Injectable()
export class IntakeService {
  private readonly limit: RateLimit | null;

  /** Concurrent submissions share a commit, and so a disk sync; each is answered only after it. */
  private readonly commits = new Batcher<Arrival & { bytes: number }, Storing>(
    async (arrivals) => {
      const { results, toWake } = await this.database.intake.transaction((tx) =>
        storeSubmissions(tx, arrivals),
      );
      this.dispatcher.wakeAll(toWake);
      return results;
    },
    {
      exclusiveKey: ({ formId, sessionId, postKey }) => postKey ?? formId + sessionId,
      bytesOf: ({ bytes }) => bytes,
    },
  );

  constructor(
    private readonly database: Database,
    private readonly dispatcher: Dispatcher,
    private readonly forms: LiveForms,
    private readonly attachments: Attachments,
    private readonly identities: Identities,
    private readonly vault: Vault,
    private readonly tokens: BookingTokens,
    { submitRateLimit: uses }: Settings,
    limits: RateLimits,
  ) {
    const message = 'Too many submissions from this address.';
    this.limit =
      uses > 0 ? limits.create({ name: 'submit', uses, perSeconds: 60, message, ofIntake: true }) : null;
  }

  async submit(formId: string, request: SubmitRequest, client: Client): Promise<SubmitResult> {
    return this.accept(await this.forms.open(formId, request.formVersion), request, client, null);
  }

  /** A complete submission from a page that keeps no session. */
  submitPlain(form: LiveForm, post: PlainPost, client: Client): Promise<SubmitResult> {
    const request = { ...post, post, sessionId: randomUuid(), phase: 'complete' as const };
    // Keyed, so that the stored digest gives away no address.
    return this.accept(form, request, client, (content) =>
      this.vault.fingerprint(JSON.stringify(['post', form.id, client.address, client.userAgent, content])),
    );
  }

  private async accept(
    form: LiveForm,
    request: SubmitRequest & { post?: PlainPost },
    client: Client,
    postKeyOf: ((content: object) => string) | null,
  ): Promise<SubmitResult> {
    await this.limit?.take(`${form.id} ${client.network}`);
    const { sessionId, phase } = request;
    const respondent = await this.identities.respondentOf(form, request.identity);
    const shown = inLanguage(form.definition, request.language);
    await loadRuleTools(shown);
    const evaluation = evaluateSubmission(shown, phase, request.answers, request.post);
    if (!evaluation.ok) throw invalidAnswers(evaluation.errors);

    const { score, outcome, ending } = evaluation;
    const attached = holdsFiles(evaluation.answers)
      ? await this.attachments.lookUp(
          { ...form, definition: shown },
          evaluation.answers,
          phase,
          request.post ? null : sessionId,
        )
      : { answers: evaluation.answers, uploads: [] };
    const { answers, uploads } = attached;
    const challenge = proofChallenge(form.id, sessionId);
    const lacksProof = form.proofOfWork && !(await isProof(challenge, request.proof));
    const content = {
      answers,
      utm: cleanUtm(request.utm ?? {}),
      spamReason: suspicion(client, form.allowedOrigins, request.honeypot) ?? (lacksProof ? 'proof' : null),
    };
    const stored = this.commits.add({
      formId: form.id,
      formVersion: form.version,
      formName: form.name,
      facts: { answers, score, outcome, definition: form.definition },
      bytes: lengthOf(answers) + form.destinationCount * ROW_BYTES,
      sessionId,
      opening: request.opening,
      respondent,
      language: recordedLanguage(shown),
      attribution: cleanAttribution(request.attribution),
      ...visitOf(form, request, client),
      onePerRespondent: form.onePerRespondent,
      postKey:
        postKeyOf?.({ ...content, answers: withFilesByContent(attached), respondentId: respondent?.id }) ??
        null,
      fileIds: uploads.map(({ file }) => file.id),
      honeypot: honeypotText(request.honeypot),
      phase,
      score,
      outcome,
      ...content,
    });
    const result = await stored.catch((error: unknown) => {
      throw error instanceof FilesTaken ? filesGone(shown, answers, error.ids) : error;
    });
    if ('refused' in result) throw refusalOf(result.refused);
    const { submissionId } = result;
    const reply = { submissionId, ...(result.awaitsProof && !request.post && { proofWanted: challenge }) };
    if (phase === 'partial') return reply;
    return {
      ...reply,
      ...this.tokens.invite(submissionId, ending, () => inviteeOf(form.definition, answers)),
    };
  }
}
