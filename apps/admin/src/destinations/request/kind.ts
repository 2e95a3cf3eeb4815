import { Braces } from '@lucide/vue';
import { WEBHOOK_TIMEOUT, type RequestConfig } from '@waybill/contracts';
import type { DestinationKind } from '../destination-kind';
import { answerPlaceholders, tagOf } from '../templates/placeholders';
import { triggerWords } from '../triggers';
import RequestSettings from './RequestSettings.vue';

export const requestKind: DestinationKind<RequestConfig> = {
  name: 'Custom request',
  icon: Braces,
  group: 'own',
  historyTitle: 'Request history',
  description: 'Any API, with the method, sign-in and body that it expects.',
  settings: RequestSettings,
  wide: true,
  templated: true,
  newConfig: (definition) => ({
    url: '',
    method: 'POST',
    headers: {},
    basicAuth: null,
    format: 'json',
    body: Object.fromEntries(answerPlaceholders(definition).map(({ member, name }) => [member, tagOf(name)])),
    omitUnanswered: false,
    escape: 'auto',
    replyRule: null,
    timeoutSeconds: WEBHOOK_TIMEOUT.default,
    redirectIsDelivered: false,
    triggerOn: ['complete'],
    fieldsUsed: [],
  }),
  summary: ({ triggerOn }) => [triggerWords(triggerOn)],
  fieldsUsed: ({ fieldsUsed }) => fieldsUsed,
  takesPartials: ({ triggerOn }) => triggerOn.includes('partial'),
};
