import { Webhook } from '@lucide/vue';
import { WEBHOOK_TIMEOUT, type WebhookConfig } from '@waybill/contracts';
import type { DestinationKind } from '../destination-kind';
import { triggerWords } from '../triggers';
import WebhookSettings from './WebhookSettings.vue';

export const webhookKind: DestinationKind<WebhookConfig> = {
  name: 'Webhook',
  icon: Webhook,
  group: 'own',
  historyTitle: 'Webhook history',
  description: 'A signed POST to your own server, or to a tool such as Zapier, Make or n8n.',
  settings: WebhookSettings,
  newConfig: () => ({
    url: '',
    triggerOn: ['complete'],
    timeoutSeconds: WEBHOOK_TIMEOUT.default,
    headers: {},
    redirectIsDelivered: false,
  }),
  summary: ({ triggerOn }) => [triggerWords(triggerOn)],
  takesPartials: ({ triggerOn }) => triggerOn.includes('partial'),
  signed: true,
};
