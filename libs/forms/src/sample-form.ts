import type { CreateFormRequest } from '@waybill/contracts';

/** What a new owner finds waiting, so that there is something to submit at once. */
export const SAMPLE_FORM: CreateFormRequest = {
  name: 'Demo request',
  published: true,
  title: 'Request a demo',
  description: 'Tell us a little about your team and we will be in touch.',
  steps: [
    {
      partialSubmit: true,
      fields: [
        { key: 'name', type: 'text', label: 'Your name', autocomplete: 'name' },
        { key: 'email', type: 'email', label: 'Work email', required: true },
      ],
    },
    {
      fields: [
        { key: 'company', type: 'text', label: 'Company', autocomplete: 'organization' },
        { key: 'message', type: 'textarea', label: 'What would you like to see?' },
      ],
    },
  ],
};
