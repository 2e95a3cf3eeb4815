import type { Schemas } from '@waybill/api-client';
import { Webhook } from 'standardwebhooks';
import type { AnswersOf, AnyForm } from '../form-types';
import { required } from './required';

const PREFIX = 'whsec_';

type Envelope =
  | Omit<Schemas['SubmissionEvent'], 'phase' | 'data'>
  | Omit<Schemas['AbandonedEvent'], 'phase' | 'data'>
  | Omit<Schemas['BookingEvent'], 'phase' | 'data'>;

/** A webhook's body. Only a complete response is sure to hold the required answers. */
export type WebhookEvent<Form extends AnyForm = AnyForm> = Envelope &
  ({ phase: 'complete'; data: AnswersOf<Form> } | { phase: 'partial'; data: Partial<AnswersOf<Form>> });

export interface ReceivedWebhook {
  /** As it arrived. The signature covers its bytes, so nothing may have parsed it. */
  body: string | Uint8Array | ArrayBuffer | undefined;
  headers: Headers | Record<string, string | string[] | undefined>;
  /** The webhook's signing secret. */
  secret: string | undefined;
}

/** The request is not from Waybill, or is over five minutes old. Any other error is a fault in the receiver. */
export class WebhookVerificationError extends Error {
  override readonly name = 'WebhookVerificationError';
  /** Express and Fastify answer with it, if the error is left to them. */
  readonly status = 401;
}

/** As Waybill makes it, which takes more than the strict base64 of Standard Webhooks. */
function keyOf(secret: string): Uint8Array {
  if (!secret.startsWith(PREFIX)) return new TextEncoder().encode(secret);
  const digits = secret.slice(PREFIX.length).replaceAll('-', '+').replaceAll('_', '/').replaceAll('=', '');
  // A last digit that stands alone is less than a byte.
  const bytes = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  return Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
}

/** Checks a webhook's signature and age, and gives its body. The same `id` may arrive again. */
export function verifyWebhook<Form extends AnyForm = AnyForm>({
  body,
  headers,
  secret,
}: ReceivedWebhook): WebhookEvent<Form> {
  const webhook = new Webhook(keyOf(required(secret, 'verifyWebhook', 'secret')), { format: 'raw' });
  // Express gives no body for a request that has none, or has another content type.
  const payload = body instanceof ArrayBuffer ? new Uint8Array(body) : (body ?? '');
  if (typeof payload !== 'string' && !ArrayBuffer.isView(payload)) {
    throw new TypeError(
      'verifyWebhook needs the raw body, as text or bytes. Keep any JSON parser away from this route.',
    );
  }
  if (payload.length === 0)
    throw new WebhookVerificationError('The webhook has no body. Was it read as raw bytes?');
  const entries = Symbol.iterator in headers ? [...headers] : Object.entries(headers);
  const signed = Object.fromEntries(entries.map(([name, value = '']) => [name, String(value)]));
  try {
    return webhook.verify(payload, signed) as WebhookEvent<Form>;
  } catch (cause) {
    throw new WebhookVerificationError(`The webhook could not be verified: ${(cause as Error).message}.`, {
      cause,
    });
  }
}
