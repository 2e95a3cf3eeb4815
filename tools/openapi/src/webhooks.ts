import {
  getSchemaPath,
  type ParameterObject,
  type ReferenceObject,
  type RequestBodyObject,
  type SchemaObject,
  type WebhooksObject,
} from '@nestjs/swagger';

const KEY = "The key, equal to the body's `id`.";
const HEADERS = {
  'webhook-id': `${KEY} Deduplicate on it.`,
  'webhook-timestamp': 'When this attempt was signed, in Unix seconds.',
  'webhook-signature': 'Standard Webhooks. For 24 hours after a rotation it carries both signatures.',
  'x-forms-delivery': KEY,
  'x-forms-event': '`form.submission`',
  'x-forms-timestamp': 'When it was submitted, in Unix seconds.',
  'x-forms-signature':
    '`sha256=` and the hex HMAC-SHA256 of the raw body, keyed with the secret string as shown.',
  'x-fillo-delivery-id': KEY,
  'x-fillo-signature': 'The same hex, without the prefix.',
};

const SHARED = {
  tags: ['Webhooks'],
  security: [],
  responses: { '2XX': { description: 'Received. Any other reply is a failed attempt.' } },
};

function jsonBody(schema: SchemaObject | ReferenceObject): RequestBodyObject {
  return { required: true, content: { 'application/json': { schema } } };
}

function headers(descriptions: Record<string, string>): ParameterObject[] {
  return Object.entries(descriptions).map(([name, description]) => ({
    name,
    in: 'header',
    required: true,
    description,
    schema: { type: 'string' },
  }));
}

/** The requests that Waybill makes. */
export const WEBHOOKS: WebhooksObject = {
  'form.submission': {
    post: {
      operationId: 'receiveSubmission',
      summary: 'A submission, sent to a webhook destination',
      description: 'It arrives at least once, and every repeat has the same key.',
      parameters: headers(HEADERS),
      requestBody: jsonBody({ $ref: getSchemaPath('SubmissionEvent') }),
      ...SHARED,
    },
  },
  'form.booking': {
    post: {
      operationId: 'receiveBooking',
      summary: 'A change of a booking, sent to a webhook destination that asks for bookings',
      description: 'Each change has a key of its own, and arrives at least once.',
      parameters: headers({ ...HEADERS, 'x-forms-event': '`form.booking`' }),
      requestBody: jsonBody({ $ref: getSchemaPath('BookingEvent') }),
      ...SHARED,
    },
  },
  'form.abandoned': {
    post: {
      operationId: 'receiveAbandoned',
      summary: 'A partial response that nobody finished, sent to a webhook destination that asks for those',
      description: 'A response has one key for it, and it arrives at least once.',
      parameters: headers({ ...HEADERS, 'x-forms-event': '`form.abandoned`' }),
      requestBody: jsonBody({ $ref: getSchemaPath('AbandonedEvent') }),
      ...SHARED,
    },
  },
  'destination.alert': {
    post: {
      operationId: 'receiveAlert',
      summary: "An alert, sent to the workspace's second route",
      description: 'It is not signed.',
      requestBody: jsonBody({
        anyOf: [{ $ref: getSchemaPath('AlertEvent') }, { $ref: getSchemaPath('TestAlertEvent') }],
      }),
      ...SHARED,
    },
  },
};
