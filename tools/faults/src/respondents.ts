import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, request } from 'undici';
import type { Dice } from './dice';
import { answersOf, type Phase } from './target';
import type { Form } from './world';

const PATIENCE_MS = 15_000;
const RETRY_MS = 300;
const GIVE_UP_MS = 120_000;
const BULK = Object.fromEntries(
  Array.from({ length: 10 }, (_, i) => [`essay${i}`, 'Lorem ipsum. '.repeat(7500)]),
);

/** What a client was told is stored. */
export interface Acknowledgement {
  respondent: number;
  form: Form;
  submissionId: string;
  /** The last that it sent. */
  phase: Phase;
}

export interface Reply {
  /** 0 when none came. */
  status: number;
  retryAfter: boolean;
  ms: number;
}

/** Clients that, like the widget, repeat a request under the same session until it is acknowledged. */
export class Respondents {
  readonly acknowledgements: Acknowledgement[] = [];
  /** Requests by the status that they got. */
  readonly statuses = new Map<number, number>();
  private readonly agent = new Agent({ headersTimeout: PATIENCE_MS, bodyTimeout: PATIENCE_MS });
  private count = 0;

  constructor(
    private readonly origins: string[],
    private readonly dice: Dice,
  ) {}

  /** One person. A tenth send a partial first, and half of those leave it at that. */
  async respond(form: Form, onReply?: (reply: Reply) => void): Promise<void> {
    const respondent = ++this.count;
    const roll = form.targets.some(({ takesPartials }) => takesPartials)
      ? this.dice.roll(`phases ${respondent}`)
      : 1;
    const phases: Phase[] = roll < 0.05 ? ['partial'] : roll < 0.1 ? ['partial', 'complete'] : ['complete'];
    const sessionId = randomUUID();
    for (const phase of phases) {
      const body = JSON.stringify({
        sessionId,
        phase,
        answers: { ...answersOf(respondent, phase), ...(form.large && BULK) },
      });
      const submissionId = await this.insist(respondent, form, body, onReply);
      if (phase === phases.at(-1)) this.acknowledgements.push({ respondent, form, submissionId, phase });
    }
  }

  close(): Promise<void> {
    return this.agent.destroy();
  }

  private async insist(respondent: number, form: Form, body: string, onReply?: (reply: Reply) => void) {
    const giveUpAt = Date.now() + GIVE_UP_MS;
    for (let tries = 0; Date.now() < giveUpAt && !this.agent.destroyed; tries++) {
      const origin = this.origins[(respondent + tries) % this.origins.length];
      const started = performance.now();
      const { submissionId, ...reply } = await this.post(
        `${origin}/public/v1/forms/${form.id}/submissions`,
        body,
      );
      this.statuses.set(reply.status, (this.statuses.get(reply.status) ?? 0) + 1);
      onReply?.({ ...reply, ms: performance.now() - started });
      if (reply.status === 200 && submissionId) return submissionId;
      await sleep(RETRY_MS);
    }
    throw new Error(`Respondent ${respondent} got no acknowledgement in ${GIVE_UP_MS / 1000} s.`);
  }

  private async post(url: string, body: string): Promise<Omit<Reply, 'ms'> & { submissionId?: string }> {
    try {
      const headers = { 'content-type': 'application/json' };
      const reply = await request(url, { method: 'POST', headers, body, dispatcher: this.agent });
      const { submissionId } = (await reply.body.json()) as { submissionId?: string };
      return { status: reply.statusCode, retryAfter: 'retry-after' in reply.headers, submissionId };
    } catch {
      return { status: 0, retryAfter: false };
    }
  }
}
