export { ConfirmationQuota } from './confirmation-quota';
export { EmailKind } from './email-kind';
export { layOut, type LayoutBlock } from './layout';
export { MailHealth } from './mail-health';
export { NO_MAIL_SERVER } from './mail-failure';
export { Mailer, type MailResult } from './mailer';
export { MicrosoftTokens } from './microsoft-tokens';
