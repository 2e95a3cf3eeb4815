import type { AskForLinkRequest, LinkMail, LinkReceipt } from '@waybill/contracts';
import { answerFields, answerOf, coreOf, walkForm, type Phrase } from '@waybill/domain';
import { request } from '../api';
import type { Flow } from '../flow-types';
import { read, save } from '../form-state';
import { loadIfPossible, parts } from '../parts';
import { refusalPhrase, type Failure, type Reply } from '../reply';
import { nextSend } from '../session-id';
import { askForToken } from '../signer';
import { isUploading } from '../uploads/attachment';
import { sourceOf } from '../source';
import { pageToReturnTo } from './address-bar';
import { identifying } from './identifying';
import { stateOf, type Outcome } from './state';

const BODY_BYTES_LIMIT = 1024 * 1024;
/** The mail is looked after each second until it counts as delayed, and then less often for five minutes. */
const QUICK_LOOKS = 12;
const LOOKS = QUICK_LOOKS + 60;
const REFUSALS: Record<number, Phrase> = { 403: 'laterUnavailable', 429: 'laterLimit' };

export function suggestedAddress(flow: Flow): string {
  const { answers } = read(flow);
  const given = answerFields(flow.form)
    .filter((field) => coreOf(field).format === 'email')
    .map(({ key }) => answerOf(answers, key));
  return given.find((answer) => typeof answer === 'string') ?? '';
}

/** By the rule of an email question, but without the limits that the form's own may have. */
function readAddress(typed: string): string | undefined {
  const fields = [{ key: 'address', type: 'email' as const, label: '' }];
  return walkForm({ steps: [{ fields }] }, { address: typed }).answers.address as string | undefined;
}

export function isAsSaved({ progress }: Flow, savedAs: string): boolean {
  return JSON.stringify(progress.values) === savedAs;
}

/** Chooses the session as a submission would. Whoever uses this tab next may be somebody else. */
function takeSession(flow: Flow) {
  const { form, progress } = flow;
  const { answers } = read(flow);
  const next = nextSend(form, progress.lastSend, 'partial', answers);
  progress.lastSend = { ...next, answers: identifying(form, answers), mayBeAnothers: true };
  save(flow);
  return next;
}

async function post(url: string, flow: Flow, email: string): Promise<Reply<LinkReceipt>> {
  const { form, progress, tab, honeypot } = flow;
  const { sessionId, resumed } = takeSession(flow);
  const { stepIndex, values, unsentFiles, reached } = progress;
  const asked = {
    sessionId,
    email,
    formVersion: form.version,
    language: form.language,
    progress: { stepIndex, values: { ...values }, unsentFiles, reached },
    page: pageToReturnTo(flow),
    identity: tab?.signer.token,
    honeypot,
    proof: parts.solver?.proofOf(sessionId),
    ...sourceOf(flow),
    ...resumed,
  } satisfies Partial<Record<keyof AskForLinkRequest, unknown>>;
  const send = async (proof = asked.proof): Promise<Reply<LinkReceipt>> => {
    const body = JSON.stringify({ ...asked, proof });
    // A server that refuses mid-upload looks like a network fault.
    if (new Blob([body]).size > BODY_BYTES_LIMIT) return { ok: false, status: 413 };
    return request<LinkReceipt>(`${url}/links`, 'status', { method: 'POST', body });
  };
  const reply = await send();
  const challenge = reply.ok && reply.body.challenge;
  if (!challenge) return reply;
  await loadIfPossible('solver');
  return send(await parts.solver?.prove(challenge));
}

function whyRefused(failure: Failure): Phrase {
  return REFUSALS[failure.status] ?? refusalPhrase(failure) ?? 'laterFailed';
}

/** Tells how the mail stands until that is settled, or `tell` says that nobody is listening. */
async function watchMail(
  url: string,
  tell: (status: Outcome['status'], says?: Phrase) => boolean,
): Promise<unknown> {
  for (let look = 0; look < LOOKS; look++) {
    await new Promise((resolve) => setTimeout(resolve, look < QUICK_LOOKS ? 1000 : 5000));
    const reply = await request<LinkMail>(url, 'status', {});
    const status = reply.ok ? reply.body.status : 'queued';
    if (status === 'sent') return tell('sent', 'laterSent');
    if (status === 'failed') return tell('failed', 'laterUndeliverable');
    const isDelayed = status === 'retrying' || look >= QUICK_LOOKS - 1;
    if (!(isDelayed ? tell('delayed', 'laterDelayed') : tell('sending'))) break;
  }
  return undefined;
}

export async function askForLink(url: string, flow: Flow): Promise<unknown> {
  const state = stateOf(flow);
  const address = readAddress(state.address ?? suggestedAddress(flow));
  const { tab } = flow;
  const earlier = state.outcome;
  // Pressing again would only mail the same link twice.
  const isRepeat = earlier?.savedAs && earlier.address === address && isAsSaved(flow, earlier.savedAs);
  if (!tab || flow.complete.sending || earlier?.status === 'sending' || isRepeat) return undefined;

  const outcome: Outcome = (state.outcome = { status: 'sending', address });
  const savedAs = JSON.stringify(flow.progress.values);
  const tell = (status: Outcome['status'], says?: Phrase) => {
    Object.assign(outcome, {
      status,
      says,
      savedAs: status === 'sent' || status === 'delayed' ? savedAs : undefined,
    });
    flow.changed();
    return state.outcome === outcome && !flow.stopped && !tab.stop;
  };
  if (!address) return tell('invalid', 'invalidEmail');
  if (isUploading(flow.files)) return tell('failed', 'laterUploading');
  tell('sending');
  if (!(await askForToken(tab.signer, false)) || flow.stopped) return tell('failed', 'laterFailed');

  let reply = await post(url, flow, address);
  // Another device has finished this session's response, so these answers become one of their own.
  if (!reply.ok && reply.status === 409) {
    flow.progress.lastSend = undefined;
    reply = await post(url, flow, address);
  }
  if (!reply.ok) return tell('failed', whyRefused(reply));
  return reply.body.id ? watchMail(`${url}/links/${reply.body.id}`, tell) : tell('failed', 'laterFailed');
}
