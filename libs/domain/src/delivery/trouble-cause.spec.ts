import { expect, it } from 'vitest';
import { causeOfCode } from './trouble-cause';

it.each([
  ['unavailable', 'http_500 http_502 http_408 timed_out connection_refused connection_closed name_not_found'],
  ['unavailable', 'mail_connection_refused mail_timed_out mail_server_fault service_unavailable'],
  ['rate_limited', 'http_429 rate_limited mail_sending_limit'],
  ['access', 'http_401 http_403 mail_login_failed mail_sender_refused not_shared'],
  ['certificate', 'certificate_expired tls_failed mail_tls_failed'],
  ['not_found', 'http_404 http_410 redirected channel_not_found tab_gone'],
  ['rejected', 'http_400 http_422 value_refused mail_recipient_refused invalid_email'],
  ['other', 'private_address internal_error a_code_of_tomorrow'],
])('%s is the cause of %s', (cause, codes) => {
  expect(new Set(codes.split(' ').map(causeOfCode))).toEqual(new Set([cause]));
});
