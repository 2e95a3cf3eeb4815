// Gets each phase of a response to the server: a request at a time, repeated until it is stored or refused.
import type { Phase } from '@waybill/domain';
import type { Submission } from './api';
import type { Flow } from './flow-types';
import { end, renew, save, submit } from './form-state';
import { isSessionClosed } from './reply';
import { cancelRetry, isTemporary, scheduleRetry } from './retrier';
import { submitSigned } from './submit-signed';
import { submitUnattended } from './submit-unattended';

/** Sends the answers as they are now, in place of any that are still waiting. */
export function send(flow: Flow, phase: Phase): void {
  cancelRetry(flow[phase]);
  submit(flow, phase);
  void sendUnsent(flow, phase);
}

export async function sendUnsent(flow: Flow, phase: Phase): Promise<void> {
  const {
    [phase]: sender,
    progress: { unsent },
    tab,
    api,
  } = flow;
  const submission = unsent[phase];
  if (!submission || sender.sending || flow.stopped) return;
  const isWanted = () => !flow.stopped && unsent[phase] === submission;
  const post = (each: Submission) => {
    // With the token and the session that it goes under.
    save(flow);
    return api.submit(each);
  };
  const { sessionId } = submission;
  const attempt = () =>
    submitUnattended(
      (each) => (tab ? submitSigned(tab.signer, post, each, tab.owner) : post(each)),
      submission,
      () => isWanted() && phase === 'complete' && !!(tab?.stop ?? flow.isLeftOver),
    );
  sender.sending = true;
  flow.changed();
  let reply = await attempt();
  if (isSessionClosed(reply) && isWanted()) {
    renew(flow, sessionId);
    reply = await attempt();
  }
  sender.sending = false;
  // Whoever resumes the response repeats the request, and hears the reply.
  if (flow.stopped) return;

  const wanted = isWanted();
  if (wanted && (reply.ok || !isTemporary(reply))) Reflect.deleteProperty(unsent, phase);
  save(flow);
  if (reply.ok) {
    flow.refusal = '';
    if (phase === 'complete') end(flow);
    flow.stored(reply.body, submission);
  } else if (wanted) {
    flow.failed(
      phase,
      reply,
      scheduleRetry(sender, reply, () => sendUnsent(flow, phase)),
    );
  }
  if (!wanted) return sendUnsent(flow, phase);
}
