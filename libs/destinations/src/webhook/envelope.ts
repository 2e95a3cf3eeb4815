import type { AbandonedEvent, BookingEvent, SubmissionEvent } from '@waybill/contracts';
import { answerFields } from '@waybill/domain';
import type { BodyPart } from '../http/upload';
import type { Payload } from '../kind';

type WebhookEvent = SubmissionEvent | BookingEvent | AbandonedEvent;

export function eventType({ booking, abandoned }: Payload): WebhookEvent['type'] {
  if (abandoned) return 'form.abandoned';
  return booking ? 'form.booking' : 'form.submission';
}

/** Up to this length, a copy for each webhook costs less than sending the body in parts. */
const LONGEST_COPIED = 4096;

/** The two members that can be large are encoded once, for all the webhooks that are being sent them. */
const encoded = new WeakMap<object, BodyPart>();

function encode(value: object): BodyPart {
  const text = JSON.stringify(value);
  return text.length > LONGEST_COPIED ? Buffer.from(text) : text;
}

function dataPart(answers: SubmissionEvent['data']): BodyPart {
  const part = encoded.get(answers) ?? encode(answers);
  // Short answers cost less to encode again than to remember.
  if (typeof part !== 'string') encoded.set(answers, part);
  return part;
}

function fieldsPart(definition: Payload['definition']): BodyPart {
  const known = encoded.get(definition);
  if (known) return known;
  const fields: SubmissionEvent['fields'] = answerFields(definition).map(({ key, label, type }) => ({
    key,
    label,
    type,
  }));
  const part = encode(fields);
  encoded.set(definition, part);
  return part;
}

/** The request body, in parts. The same payload always gives the same bytes, which is how transcripts rebuild it. */
export function envelope(payload: Payload): BodyPart[] {
  const { form, submission, answers, definition } = payload;
  const head = JSON.stringify({
    id: payload.key,
    type: eventType(payload),
    ...(payload.test && { test: true }),
    phase: payload.phase,
    submittedAt: new Date(payload.submittedAt).toISOString(),
    form: { id: form.id, name: form.name },
    submission: {
      id: submission.id,
      sessionId: submission.sessionId,
      score: submission.score,
      outcome: submission.outcome,
    },
    ...(payload.respondent && { respondent: payload.respondent }),
    ...(payload.language && { language: payload.language }),
    ...(payload.attribution && { attribution: payload.attribution }),
    ...(payload.booking && { booking: payload.booking }),
  } satisfies Omit<WebhookEvent, 'data' | 'utm' | 'fields'>);
  const parts = [
    `${head.slice(0, -1)},"data":`,
    dataPart(answers),
    `,"utm":${JSON.stringify(payload.utm)},"fields":`,
    fieldsPart(definition),
    '}',
  ];
  return parts.every((part) => typeof part === 'string') ? [parts.join('')] : parts;
}
