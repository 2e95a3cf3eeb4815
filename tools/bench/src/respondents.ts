import { randomUUID } from 'node:crypto';
import { Pool } from 'undici';

const CONNECTIONS = 32;

const ANSWERS = {
  name: 'Ada Lovelace',
  email: 'ada@example.com',
  company: 'Analytical Engines',
  seats: 25,
  message: 'We are comparing tools for the sales team, and would like to see a demo next week.',
};

/** Just under the limit of a request. */
export const LARGE_ANSWERS = Object.fromEntries(
  Array.from({ length: 10 }, (_, i) => [`essay${i}`, 'Lorem ipsum, café. '.repeat(5200)]),
);

/** Submits complete responses over keep-alive connections. Any reply but 200 ends the run. */
export class Respondents {
  private readonly pool: Pool;
  private sent = 0;

  constructor(origin: string) {
    this.pool = new Pool(origin, { connections: CONNECTIONS });
  }

  async submit(formId: string, sessionId: string = randomUUID(), answers: object = ANSWERS): Promise<void> {
    const n = this.sent++;
    const { statusCode, body } = await this.pool.request({
      method: 'POST',
      path: `/public/v1/forms/${formId}/submissions`,
      headers: {
        'content-type': 'application/json',
        'x-forwarded-for': `10.${(n >> 16) & 255}.${(n >> 8) & 255}.${n & 255}`,
      },
      body: JSON.stringify({ sessionId, phase: 'complete', answers }),
    });
    const reply = await body.text();
    if (statusCode !== 200) throw new Error(`A submission was answered with ${statusCode}: ${reply}`);
  }

  /** Keeps every connection busy while `goOn` holds. Returns submissions a second. */
  async flood(formId: string, goOn: (begun: number) => boolean | Promise<boolean>): Promise<number> {
    const started = performance.now();
    let [begun, done] = [0, 0];
    const keepSending = async () => {
      for (; await goOn(begun++); done++) await this.submit(formId);
    };
    await Promise.all(Array.from({ length: CONNECTIONS }, keepSending));
    return (done * 1000) / (performance.now() - started);
  }

  floodFor(formId: string, seconds: number): Promise<number> {
    const end = performance.now() + seconds * 1000;
    return this.flood(formId, () => performance.now() < end);
  }

  async submitMany(formId: string, count: number): Promise<void> {
    await this.flood(formId, (begun) => begun < count);
  }

  async submitLarge(formId: string, count: number): Promise<void> {
    await Promise.all(Array.from({ length: count }, () => this.submit(formId, undefined, LARGE_ANSWERS)));
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
