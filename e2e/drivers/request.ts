import { webhook } from './webhook';

export const request = {
  kind: 'request',

  async target(product, context) {
    const target = await webhook.target(product, context);
    const body = { contact: '{{ answers.email }}', answers: '{{ answers }}' };
    return { ...target, settings: { config: { ...target.settings.config, body } } };
  },
};
