// Never run. The type check fails if one of these mistakes passes, or an inferred type is another.
import { expectTypeOf } from 'vitest';
import { defineForm, type AnswersOf, type UploadedFile } from './index';
import { verifyWebhook, type ReceivedWebhook } from './server';

const email = { key: 'email', type: 'email', label: 'Email', required: true } as const;
const isLarge = { type: 'answer', key: 'seats', operator: 'at_least', value: 50 } as const;

export const form = defineForm({
  slug: 'demo',
  name: 'Demo',
  requireIdentity: true,
  definition: {
    steps: [
      {
        fields: [
          email,
          { key: 'intro', type: 'text_block', label: 'Hello' },
          { key: 'seats', type: 'number', label: 'Seats' },
          {
            key: 'plan',
            type: 'dropdown',
            label: 'Plan',
            required: true,
            options: ['free', { value: 'pro', label: 'Pro' }],
          },
          { key: 'topics', type: 'multiple_choice', label: 'Topics', options: ['api', 'sso'] },
          { key: 'brief', type: 'file', label: 'Brief', required: true },
          { key: 'budget', type: 'number', label: 'Budget', required: true, showIf: isLarge },
        ],
      },
      {
        hideIf: { type: 'all', conditions: [isLarge] },
        fields: [{ key: 'terms', type: 'consent', label: 'Terms', required: true }],
      },
    ],
  },
  destinations: [
    {
      name: 'CRM',
      kind: 'webhook',
      secret: '${SECRET}',
      config: { url: '${URL}', headers: { 'x-team': 'a' } },
    },
    { name: 'Sales', kind: 'slack', connection: 'Slack', condition: isLarge, config: { channelId: 'C1' } },
    { name: 'Chat', kind: 'request', config: { url: '${URL}', body: { text: ['{{ answers.email }}'] } } },
  ],
});

expectTypeOf<AnswersOf<typeof form>>().toEqualTypeOf<{
  email: string;
  seats?: number;
  plan: 'free' | 'pro';
  topics?: ('api' | 'sso')[];
  brief?: UploadedFile[];
  budget?: number;
  terms?: boolean;
}>();

export function receive(request: ReceivedWebhook) {
  const event = verifyWebhook<typeof form>(request);
  expectTypeOf(event.data.email).toEqualTypeOf<string | undefined>();
  if (event.phase === 'complete') expectTypeOf(event.data.email).toEqualTypeOf<string>();
  if (event.type === 'form.booking') expectTypeOf(event.booking.startsAt).toEqualTypeOf<string | null>();
  // @ts-expect-error No such question.
  return event.data.emial;
}

// What `waybill pull` writes may be pasted as it is.
defineForm({
  format: 'waybill-form',
  formatVersion: 1,
  slug: 'demo',
  name: 'Demo',
  definition: { steps: [] },
});

const named = { slug: 'demo', name: 'Demo' };
const definition = { steps: [{ fields: [email] }] } as const;

// @ts-expect-error No such setting of a field.
defineForm({ ...named, definition: { steps: [{ fields: [{ ...email, requierd: true }] }] } });
// @ts-expect-error No such type.
defineForm({ ...named, definition: { steps: [{ fields: [{ ...email, type: 'mail' }] }] } });
// @ts-expect-error The condition names a question that the form does not have.
defineForm({ ...named, definition: { steps: [{ showIf: isLarge, fields: [email] }] } });
// @ts-expect-error No such setting of a form.
defineForm({ ...named, definition, requiresIdentity: true });
const webhook = { kind: 'webhook', config: { url: '' } } as const;
// @ts-expect-error A destination needs a name.
defineForm({ ...named, definition, destinations: [webhook] });
// @ts-expect-error No such setting of a destination.
defineForm({ ...named, definition, destinations: [{ ...webhook, name: 'A', config: { url: '', on: 1 } }] });
const withChannel = { url: '', channelId: 'C1' };
// @ts-expect-error The setting is another kind's.
defineForm({ ...named, definition, destinations: [{ ...webhook, name: 'A', config: withChannel }] });
