import { Clock } from '@waybill/runtime';
import { Mailbox } from '@waybill/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Mailer } from './mailer';
import { smtpOptions } from './smtp-options';

const MAIL = { to: 'ada@example.org', subject: 'Hello', text: 'Hello', key: 'one' };

async function mailerAndMailbox(query = '') {
  const mailbox = await Mailbox.start();
  onTestFinished(() => mailbox.stop());
  const smtpUrl = mailbox.env.SMTP_URL.replace('//', '//user:password@') + query;
  const settings = { mail: { smtpUrl, from: { name: '', address: 'forms@example.com' } } };
  return { mailbox, mailer: new Mailer(settings, { record: async () => undefined }, new Clock()) };
}

describe('the mailer', () => {
  it.each([
    ['connect', '421 4.3.2', 'mail_deferred', false, true],
    ['connect', '554 5.7.1', 'mail_turned_away', false, true],
    ['login', '454 4.7.0', 'mail_deferred', false, true],
    ['login', '535 5.7.8', 'mail_login_failed', true, true],
    ['sender', '530 5.7.0', 'mail_login_failed', false, true],
    ['sender', '550 5.7.1', 'mail_sender_refused', false, true],
    ['recipient', '451 4.7.1', 'mail_deferred', false, false],
    ['recipient', '550 5.1.1', 'mail_recipient_refused', true, false],
    ['recipient', '550 5.7.1', 'mail_not_permitted', false, false],
    ['data', '552 5.3.4', 'mail_refused', true, false],
  ])(
    "reads a refusal at %s of %s as %s, and keeps the server's words apart",
    async (at, codes, code, final, ofServer) => {
      const { mailbox, mailer } = await mailerAndMailbox();
      mailbox.objection = (stage) => stage === at && `${codes} ada@example.org`;
      const { failure, reply } = await mailer.send(MAIL);
      expect(failure).toMatchObject({
        problem: { code, summary: expect.stringContaining(codes) },
        final,
        ofServer,
      });
      expect(JSON.stringify(failure)).not.toContain('ada@');
      expect(reply).toContain('ada@example.org');
    },
  );

  it('repeats the Message-ID after a mail that was taken but never acknowledged', async () => {
    const { mailbox, mailer } = await mailerAndMailbox();
    mailbox.silentAfterData = true;
    const cutOff = new AbortController();
    const first = mailer.send(MAIL, cutOff.signal);
    await expect.poll(() => mailbox.mails).toHaveLength(1);
    cutOff.abort();
    expect((await first).failure).toMatchObject({ timedOut: true, final: false });
    mailbox.silentAfterData = false;
    expect(await mailer.trySend(MAIL)).toBe(true);
    expect(mailbox.mails[1].messageId).toBe(mailbox.mails[0].messageId);
  });

  it('does not blame the server for a greeting that came while this process was stalled', async () => {
    const { mailbox, mailer } = await mailerAndMailbox('?greetingTimeout=2000');
    const stalls = [2100];
    mailbox.objection = (stage) => {
      if (stage === 'connect')
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, stalls.pop() ?? 0);
    };
    expect(await mailer.trySend(MAIL)).toBe(true);
    expect([stalls, mailbox.mails.length]).toEqual([[], 1]);
  });

  it('never makes two recipients of one address', async () => {
    const { mailbox, mailer } = await mailerAndMailbox();
    await mailer.send({ ...MAIL, to: 'ada@example.org, spy@example.org' });
    expect(mailbox.asked).not.toContain('spy@example.org');
  });

  it('gives no password to a server that lacks the STARTTLS it should have', async () => {
    const { mailbox, mailer } = await mailerAndMailbox('?requireTLS=true');
    const stages = [];
    mailbox.objection = (stage) => void stages.push(stage);
    expect((await mailer.send(MAIL)).failure.problem.code).toBe('mail_tls_failed');
    expect(stages).toEqual(['connect']);
  });

  it.each([
    ['smtp://mail.example.com:587', true],
    ['smtp://mail.example.com', true],
    ['smtp://user:password@mail.example.com:2525', true],
    ['smtp://relay.internal:25', false],
    ['smtp://user:password@localhost:587', false],
  ])('for %s, insists on TLS: %s', (url, requireTLS) => {
    expect(smtpOptions(url)).toMatchObject({ url, requireTLS });
  });

  it('speaks TLS from the start on port 465', () => {
    expect(smtpOptions('smtp://mail.example.com:465').url).toBe('smtps://mail.example.com:465');
  });
});
