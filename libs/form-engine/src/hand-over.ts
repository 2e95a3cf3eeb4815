// Sends what a respondent left unsent, once the form shows somebody else's answers.
import type { SubmitResult } from '@waybill/contracts';
import type { Submission } from './api';
import { resumeInBackground, sendInBackground } from './background-sender';
import { randomUuid } from './random-uuid';
import { isSessionClosed, type Reply } from './reply';
import { submitSigned } from './submit-signed';
import type { Tab } from './tab';
import { submitUnattended } from './submit-unattended';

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
