import type { SubmitResult } from '@waybill/contracts';
import type { Phase } from '@waybill/domain';
import type { Submission } from './api';
import type { FormState } from './form-state';
import { isSessionClosed, type Failure, type Reply } from './reply';
import { Retrier, isTemporary } from './retrier';

export type Transport = (submission: Submission) => Promise<Reply<SubmitResult>>;

export interface SendListener {
  started(): void;
  stored(result: SubmitResult, submission: Submission): void;
  failed(failure: Failure, retrying: boolean): void;
}

/** Gets one phase of a response to the server: a request at a time, repeated until it is stored or refused. */
export class Sender {
  busy = false;
  private stopped = false;
  private readonly retrier = new Retrier();

  constructor(
    private readonly phase: Phase,
    private readonly state: FormState,
    private readonly transport: Transport,
    private readonly listener: SendListener,
  ) {}

  /** Sends the answers as they are now, in place of any that are still waiting. */
  send(): void {
    this.retrier.cancel();
    this.state.submit(this.phase);
    this.resume();
  }

  /** Sends what is still unsent, if anything. */
  resume(): void {
    void this.attempt();
  }

  /** Makes no further request, and leaves the submission to whoever resumes the response. */
  stop(): void {
    this.stopped = true;
    this.retrier.cancel();
  }

  private async attempt(): Promise<void> {
    const { phase, state } = this;
    const submission = state.unsent(phase);
    if (!submission || this.busy || this.stopped) return;
    const isWanted = () => !this.stopped && state.unsent(phase) === submission;
    const { sessionId } = submission;
    this.busy = true;
    this.listener.started();
    let reply = await this.transport(submission);
    if (isSessionClosed(reply) && isWanted()) {
      state.renew(sessionId);
      reply = await this.transport(submission);
    }
    this.busy = false;

    const wanted = isWanted();
    if (wanted && (reply.ok || !isTemporary(reply))) {
      this.retrier.cancel();
      state.stopSending(phase);
    } else if (wanted) {
      // With the token that it was given meanwhile.
      state.save();
    }
    if (reply.ok) this.listener.stored(reply.body, submission);
    if (!wanted) return this.attempt();
    if (reply.ok) return;
    this.listener.failed(reply, isTemporary(reply) && this.retrier.schedule(reply, () => this.resume()));
  }
}
