import { defineForm } from '@waybill/sdk';

export default defineForm({
  slug: 'feedback',
  name: 'Feedback',
  requireIdentity: true,
  definition: {
    steps: [
      {
        fields: [
          {
            key: 'topic',
            type: 'single_choice',
            label: 'Topic',
            required: true,
            options: ['Idea', 'Problem'],
          },
          { key: 'message', type: 'textarea', label: 'Message', required: true },
        ],
      },
    ],
  },
  destinations: [
    { name: 'Backend', kind: 'webhook', secret: '${HOOK_SECRET}', config: { url: '${HOOK_URL}' } },
  ],
});
