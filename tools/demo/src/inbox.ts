import type { Mailbox } from '@waybill/testing';
import escapeHtml from 'escape-html';
import type { MailView } from './view';

const MAILS_SHOWN = 50;
/** Only an alert leads to a destination's card. */
const ALERT_LINK = /\/forms\/([\w-]+)\/(?:activity|settings)#/;

export function inboxView({ mails }: Mailbox): MailView[] {
  return [...mails.entries()]
    .slice(-MAILS_SHOWN)
    .reverse()
    .map(([id, { envelope, subject = '', date, html, text = '' }]) => ({
      id,
      to: envelope.to.join(', '),
      subject,
      receivedAt: Number(date),
      html: html || `<pre style="white-space: pre-wrap">${escapeHtml(text)}</pre>`,
      alertFor: ALERT_LINK.exec(text)?.[1] ?? null,
    }));
}
