// The server that `push`, `diff` and `pull` talk to.
import type { ProblemDetails } from '@waybill/contracts';
import { httpUrl } from '@waybill/domain';
import { Failure, Refused } from './failure';

/** A push may wait for several providers, and for a long history to be removed. */
const TIMEOUT_SECONDS = 300;
const LOCAL = /^(?:localhost|127\.0\.0\.1|\[::1\])(?:[:/]|$)/i;

function addressIn(given: string | undefined): string {
  const typed = given?.trim();
  if (!typed)
    throw new Failure([
      "Set WAYBILL_URL to the server's address, such as https://forms.example.com, in the environment or in .env.",
    ]);
  const address = typed.includes('://') ? typed : `${LOCAL.test(typed) ? 'http' : 'https'}://${typed}`;
  const url = httpUrl(address);
  if (!url || url.username || url.password)
    throw new Failure([
      'WAYBILL_URL must be an address such as https://forms.example.com, without a user or password.',
    ]);
  return url.origin + url.pathname.replace(/(?:\/(?:api(?:\/v1)?|admin(?:\/.*)?))?\/*$/, '');
}

function tokenIn(given: string | undefined): string {
  const token = given?.trim().replace(/^Bearer\s+/i, '');
  if (!token)
    throw new Failure([
      'Set WAYBILL_TOKEN to an API token, in the environment or in .env. Make one in the admin, under Workspace.',
    ]);
  if (!/^[!-~]+$/.test(token))
    throw new Failure(['WAYBILL_TOKEN has a space or a character that no token has. Copy it again.']);
  return token;
}

function causeOf(error: unknown): string {
  const { name, message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
  if (name === 'TimeoutError') return `it did not answer within ${TIMEOUT_SECONDS} s`;
  if (cause?.code === 'ECONNREFUSED') return 'the connection was refused';
  if (cause?.code === 'ENOTFOUND') return 'its host name was not found';
  if (cause?.code?.startsWith('ERR_SSL')) return 'it does not speak HTTPS there';
  return cause?.message || cause?.code || message;
}

function wasCutOff(error: unknown): boolean {
  const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
  return name === 'TimeoutError' || cause?.code === 'UND_ERR_SOCKET' || cause?.code === 'ECONNRESET';
}

function jsonIn(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value ? value : undefined;
  } catch {
    return undefined;
  }
}

export class Server {
  readonly address: string;
  private readonly token: string;

  constructor(environment: NodeJS.ProcessEnv) {
    this.address = addressIn(environment.WAYBILL_URL);
    this.token = tokenIn(environment.WAYBILL_TOKEN);
  }

  /** `sign` is a member that Waybill's reply has, and some other server's would not. */
  async call<Reply>(path: string, sign: keyof Reply, body?: object): Promise<Reply> {
    const { response, text } = await this.send(`/api/v1${path}`, body);
    const reply = jsonIn(text);
    if (response.ok && reply && sign in reply) return reply as Reply;
    const isProblem = response.headers.get('content-type')?.includes('problem+json');
    throw reply && isProblem && 'detail' in reply
      ? this.refusal(reply as ProblemDetails)
      : this.stranger(response);
  }

  private async send(path: string, body: object | undefined) {
    try {
      const response = await fetch(this.address + path, {
        headers: {
          authorization: `Bearer ${this.token}`,
          accept: 'application/json',
          'content-type': 'application/json',
        },
        ...(body && { method: 'POST', body: JSON.stringify(body) }),
        // The body holds secrets, which go only where they were told to.
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
      });
      return { response, text: await response.text() };
    } catch (error) {
      if (wasCutOff(error))
        throw new Failure([
          `${this.address} gave no reply: ${causeOf(error)}. A push may have been stored or not, but never in part. Run the command again.`,
        ]);
      throw new Failure([
        `Cannot reach ${this.address}: ${causeOf(error)}. Check WAYBILL_URL, and that the server is running.`,
      ]);
    }
  }

  private refusal({ status, detail, errors }: ProblemDetails): Failure {
    if (status === 401)
      return new Failure([
        `${this.address} does not accept WAYBILL_TOKEN. It may be revoked, or made on another server.`,
      ]);
    if (status === 403) return new Failure([`WAYBILL_TOKEN is not allowed to do this. ${detail}`]);
    if (status === 404 && detail === 'There is no such route.')
      return new Failure([
        `${this.address} has no route for this. Check the path in WAYBILL_URL, or upgrade that server.`,
      ]);
    return new Refused(
      errors?.map(({ field, message }) => (field ? `${field}: ${message}` : message)) ?? [detail],
    );
  }

  private stranger({ status, headers, url }: Response): Failure {
    const location = status >= 300 && status < 400 && headers.get('location');
    const moved = location && URL.parse(location, url);
    if (moved) {
      const target = moved.origin + moved.pathname.replace(/\/api\/v1\/.*/, '');
      return new Failure([
        `${this.address} redirects to ${target}. Set WAYBILL_URL to the address at which Waybill itself answers.`,
      ]);
    }
    const what = headers.get('content-type')?.includes('html') ? 'a web page (HTML)' : 'something else';
    const advice = status >= 500 ? 'The server behind it may be down.' : 'Check WAYBILL_URL.';
    return new Failure([
      `${this.address} answered ${status} with ${what}, and not as Waybill's API does. ${advice}`,
    ]);
  }
}
