// What a browser tab keeps of one form, for each person who uses it. A preview has none of this.
import type { SubmitResult } from '@waybill/contracts';
import type { Submission, Transport } from './api';
import { resumeInBackground, sendInBackground } from './background-sender';
import { lastOwner, loadProgress, saveProgress, type ProgressStore } from './progress-store';
import { randomUuid } from './random-uuid';
import { isSessionClosed, type Failure, type Reply } from './reply';
import { typedIn } from './resume';
import { submitSigned, type Signer } from './signer';
import { submitUnattended } from './uploads/gone-files';

export interface Tab extends ProgressStore {
  form: string;
  signer: Signer;
  submit: Transport;
  failed: (phase: Submission['phase'], failure: Failure, retrying: boolean) => void;
}

interface LeftBehind {
  submission: Submission;
  owner?: string;
}

const keyOf = ({ form }: Tab) => `waybill:${form}:unsent`;

const senderOf =
  (tab: Tab) =>
  async ({ submission, owner }: LeftBehind): Promise<Reply<SubmitResult>> => {
    const submit = () =>
      submitUnattended((each) => submitSigned(tab.signer, tab.submit, each, owner), submission);
    const reply = await submit();
    if (!isSessionClosed(reply)) return reply;
    submission.sessionId = randomUuid();
    return submit();
  };

/** Sends in the background what the tab's owner left unsent. The page hears if their token is refused. */
export function handOver(tab: Tab | undefined, ...submissions: Submission[]): void {
  if (!tab) return;
  for (const submission of submissions) {
    sendInBackground(keyOf(tab), senderOf(tab), { submission, owner: tab.owner }, (failure) => {
      if (failure?.identity) tab.failed(submission.phase, failure, false);
    });
  }
}

export function resumeHandedOver(tab: Tab): void {
  resumeInBackground(keyOf(tab), senderOf(tab));
}

/** Turns to whoever is signed in. True if they have progress of their own, to which anonymous typing is added. */
export function admit(tab: Tab): boolean {
  const { owner, token } = tab.signer;
  // After a reload, or while a function is being asked, the same person's token may be on its way.
  const isSettled = owner ?? tab.owner ?? (token !== '' && !tab.reloaded);
  tab.owner = lastOwner(tab);
  if (isSettled && tab.owner && tab.owner !== owner) seeOff(tab);
  tab.owner = undefined;
  const loose = owner && loadProgress(tab);
  if (loose) saveProgress(tab);
  tab.owner = owner;
  const own = loadProgress(tab);
  if (loose) {
    if (own) handOver(tab, ...Object.values(loose.unsent));
    saveProgress(tab, own ? { ...own, values: { ...own.values, ...typedIn(loose) } } : loose);
  }
  return !!own;
}

/** What its owner submitted goes on under their own token. What they only typed waits for their return. */
function seeOff(tab: Tab): void {
  const progress = loadProgress(tab);
  if (!progress) return;
  // Without a token, nothing says that it was they who pressed the button.
  const signed = Object.values(progress.unsent).filter(({ identity }) => identity !== '');
  saveProgress(
    tab,
    signed.some(({ phase }) => phase === 'complete') ? undefined : { ...progress, unsent: {} },
  );
  handOver(tab, ...signed);
}
