import { Hash } from '@lucide/vue';
import type { SlackConfig } from '@waybill/contracts';
import type { DestinationKind } from '../destination-kind';
import { triggerWords } from '../triggers';
import { slackProvider } from './provider';
import SlackSettings from './SlackSettings.vue';

export const slackKind: DestinationKind<SlackConfig> = {
  name: 'Slack',
  icon: Hash,
  group: 'chat',
  historyTitle: 'Slack history',
  description: 'A message in a channel for each response, with its answers and a link.',
  provider: slackProvider,
  settings: SlackSettings,
  newConfig: () => ({
    channelId: null,
    channelName: null,
    triggerOn: ['complete'],
    message: null,
    fieldsUsed: [],
  }),
  templated: true,
  summary: ({ triggerOn }) => (triggerOn.includes('booking') ? [triggerWords(triggerOn)] : []),
};
