import type { SubmissionEvent } from '@waybill/contracts';
import { answerFields } from '@waybill/domain';
import type { Parcel } from '../kind';

export const EVENT_TYPE = 'form.submission';

/** The two parts that can be large are encoded once, for all the webhooks that are being sent them. */
const encoded = new WeakMap<object, Buffer>();

function encodedOnce(source: object, value: () => unknown): Buffer {
  const bytes = encoded.get(source) ?? Buffer.from(JSON.stringify(value()));
  encoded.set(source, bytes);
  return bytes;
}

const END = Buffer.from('}');

/** The request body, in parts. The same parcel always gives the same bytes, which is how transcripts rebuild it. */
export function envelope(parcel: Parcel): Buffer[] {
  const { form, submission, answers, definition } = parcel;
  const head = JSON.stringify({
    id: parcel.key,
    type: EVENT_TYPE,
    ...(parcel.test && { test: true }),
    phase: parcel.phase,
    submittedAt: new Date(parcel.submittedAt).toISOString(),
    form: { id: form.id, name: form.name },
    submission: {
      id: submission.id,
      sessionId: submission.sessionId,
      score: submission.score,
      outcome: submission.outcome,
    },
  } satisfies Omit<SubmissionEvent, 'data' | 'utm' | 'fields'>);
  return [
    Buffer.from(`${head.slice(0, -1)},"data":`),
    encodedOnce(answers, (): SubmissionEvent['data'] => answers),
    Buffer.from(`,"utm":${JSON.stringify(parcel.utm)},"fields":`),
    encodedOnce(definition, (): SubmissionEvent['fields'] =>
      answerFields(definition).map(({ key, label, type }) => ({ key, label, type })),
    ),
    END,
  ];
}
