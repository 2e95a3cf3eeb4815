import fc from 'fast-check';
import { templateScope } from './scope';

export const PUBLIC_URL = 'https://forms.example.com/my_forms';

const OPTIONS = [
  { value: 'n', label: 'North' },
  { value: 'w', label: 'West' },
];
export const DEFINITION = {
  steps: [
    {
      fields: [
        { key: 'name', type: 'text', label: 'Name' },
        { key: 'email', type: 'email', label: 'Email' },
        { key: 'seats', type: 'number', label: 'Seats' },
        { key: 'regions', type: 'multiple_choice', label: 'Regions', options: OPTIONS },
        { key: 'terms', type: 'consent', label: 'Terms' },
        { key: 'size', type: 'text', label: 'Size' },
        { key: 'team.größe', type: 'text', label: 'Team' },
      ],
    },
  ],
};

export const payloadOf = (answers, changes = {}) => ({
  key: 'submission:1:complete:request:0',
  test: false,
  phase: 'complete',
  submittedAt: Date.UTC(2031, 0, 2, 3, 4, 5),
  form: { id: 'form', name: 'Demo request' },
  definition: DEFINITION,
  submission: { id: 'response', sessionId: 'session', score: 7, outcome: null },
  answers,
  utm: {},
  ...changes,
});

export const scopeOf = (answers, changes = {}) => templateScope(payloadOf(answers, changes), PUBLIC_URL);

const PIECES =
  String.raw`" \ ", } { ] [ ( ) {{key}} {% / .. . %2e %2f ? # & = ; @ < > ! | : * _ everyone here every one channel
  users/all U123 a.bc x tg://user http://x é 😀`.split(/\s+/);
/** Text made of whatever means something in JSON, an address, a header or a chat. */
export const awkwardText = fc.string({
  unit: fc.constantFrom(...PIECES, ' ', '\r\n', '\t', '\0', '\ud800'),
  maxLength: 6,
});
