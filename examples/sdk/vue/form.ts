import { defineForm } from '@waybill/sdk';

export default defineForm({
  slug: 'upgrade-request',
  name: 'Upgrade request',
  requireIdentity: true,
  onePerRespondent: true,
  definition: {
    steps: [
      {
        title: 'Your team',
        fields: [
          { key: 'company', type: 'text', label: 'Company', required: true, autocomplete: 'organization' },
          { key: 'seats', type: 'number', label: 'Seats', required: true, min: 1 },
        ],
      },
      {
        title: 'Security',
        showIf: { type: 'answer', key: 'seats', operator: 'at_least', value: 50 },
        fields: [{ key: 'sso', type: 'consent', label: 'We need single sign-on' }],
      },
    ],
    ending: { title: 'We will be in touch' },
  },
  destinations: [
    { name: 'Backend', kind: 'webhook', secret: '${HOOK_SECRET}', config: { url: '${HOOK_URL}' } },
  ],
});
