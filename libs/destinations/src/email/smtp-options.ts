import { MINUTE, SECOND } from '@waybill/domain';
import type { SMTPTransportOptions } from 'nodemailer';

const CONNECTING_MS = 10 * SECOND;
/** Nodemailer's timers count this process's own stalls, so a mail under way is ended by the mailer's deadline instead. */
const SILENCE_MS = 5 * MINUTE;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/i;

/** Query parameters of the URL, such as `?requireTLS=false`, win over these. */
export function smtpOptions(smtpUrl: string): SMTPTransportOptions {
  const url = new URL(smtpUrl);
  // A server on this port speaks TLS from the first byte, whichever scheme was typed.
  if (url.port === '465') url.protocol = 'smtps:';
  const isSubmission = Boolean(url.username) || url.port === '587' || url.port === '';
  return {
    url: url.href,
    // Without it, a server that offers no STARTTLS gets the password and the answers in the clear.
    requireTLS: isSubmission && !LOOPBACK.test(url.hostname),
    dnsTimeout: CONNECTING_MS,
    connectionTimeout: CONNECTING_MS,
    greetingTimeout: CONNECTING_MS,
    socketTimeout: SILENCE_MS,
    disableFileAccess: true,
    disableUrlAccess: true,
  };
}
