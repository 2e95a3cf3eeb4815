import { Mail } from '@lucide/vue';
import { EMAIL_TYPES, keysQuotedIn, mailTexts, VERIFIED_EMAIL, type EmailConfig } from '@waybill/contracts';
import type { DestinationKind } from '../destination-kind';
import EmailSettings from './EmailSettings.vue';
import { newEmailConfig } from './new-config';

export const emailKind: DestinationKind<EmailConfig> = {
  name: 'Email',
  icon: Mail,
  group: 'chat',
  historyTitle: 'Email history',
  description: 'A notice to your team for each response, or a confirmation to the respondent.',
  settings: EmailSettings,
  newConfig: () => newEmailConfig('notice'),
  summary: () => ['Complete responses'],
  action: ({ type }) => EMAIL_TYPES[type].name,
  fieldsUsed(config) {
    const addressKey = config.type === 'notice' ? config.replyToField : config.toField;
    return [
      ...new Set([
        ...(addressKey && addressKey !== VERIFIED_EMAIL ? [addressKey] : []),
        ...mailTexts(config).flatMap(([, { subject = '', body = '' }]) => keysQuotedIn(subject, body)),
      ]),
    ];
  },
};
