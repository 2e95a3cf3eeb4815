import { MINUTE, SECOND } from '@waybill/domain';
import { Clock } from '@waybill/runtime';
import { Settings } from '@waybill/settings';
import { ManualClock } from '@waybill/runtime/testing';
import { Mailbox, newCertificate, Receiver } from '@waybill/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { newClient } from '../http/http-client.fixture';
import { CONFIRMATION_MS, HANDOVER_MS, Mailer } from './mailer';
import { MicrosoftTokens } from './microsoft-tokens';
import { smtpOptions } from './smtp-options';

const MAIL = { to: 'ada@example.org', subject: 'Hello', text: 'Hello', key: 'one' };

function mailerWith(env, clock = new Clock()) {
  const http = newClient();
  const findings = [];
  const health = {
    record: async (problem) => void findings.push(problem?.code),
    isCheckDue: async () => true,
  };
  const mailer = new Mailer(new Settings(env), health, clock, new MicrosoftTokens(http));
  onTestFinished(() => mailer.onApplicationShutdown());
  return { mailer, findings };
}

async function startMailbox(certificate) {
  const mailbox = await Mailbox.start(certificate);
  onTestFinished(() => mailbox.stop());
  return mailbox;
}

async function mailerAndMailbox(query = '', { env = {}, clock } = {}) {
  const mailbox = await startMailbox();
  const SMTP_URL = mailbox.env.SMTP_URL.replace('//', '//user:password@') + query;
  return { mailbox, ...mailerWith({ ...mailbox.env, SMTP_URL, ...env }, clock) };
}

const optionsFor = (SMTP_URL, env = {}, token = undefined) => {
  const { mail, publicUrl } = new Settings({ SMTP_URL, MAIL_FROM: 'forms@example.com', ...env });
  return smtpOptions(mail, publicUrl, token);
};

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
    ['data', '550 5.4.5', 'mail_sending_limit', false, true],
    ['data', '554 5.2.252', 'mail_sender_refused', false, true],
  ])(
    "reads a refusal at %s of %s as %s, and keeps the server's words apart",
    async (at, codes, code, final, ofServer) => {
      const { mailbox, mailer, findings } = await mailerAndMailbox();
      mailbox.objection = (stage) => stage === at && `${codes} ada@example.org`;
      const { failure, reply } = await mailer.send(MAIL);
      expect(failure).toMatchObject({
        problem: { code, summary: expect.stringContaining(codes) },
        final,
        ofServer,
      });
      expect(JSON.stringify(failure)).not.toContain('ada@');
      expect(reply).toContain('ada@example.org');
      expect(findings).toEqual(ofServer ? [code] : []);
    },
  );

  it('masks the password in a refusal that quotes it', async () => {
    const { mailbox, mailer } = await mailerAndMailbox();
    mailbox.objection = (stage, who) =>
      stage === 'login' && `535 5.7.8 Unknown: ${who} ${btoa(`\0${who.replace(':', '\0')}`)}`;
    expect((await mailer.send(MAIL)).reply).toBe('535 5.7.8 Unknown: user:******** AHVzZXIA********');
  });

  it('repeats the Message-ID after a mail that was taken but never acknowledged', async () => {
    const { mailbox, mailer } = await mailerAndMailbox();
    mailbox.silentAfterData = true;
    const cutOff = new AbortController();
    const first = mailer.send(MAIL, cutOff.signal);
    await expect.poll(() => mailbox.mails).toHaveLength(1);
    cutOff.abort();
    expect((await first).failure).toMatchObject({ timedOut: true, final: false });
    mailbox.silentAfterData = false;
    expect((await mailer.send(MAIL)).failure).toBeNull();
    expect(mailbox.mails[1].messageId).toBe(mailbox.mails[0].messageId);
  });

  it('does not blame the server for a greeting that came while this process was stalled', async () => {
    const { mailbox, mailer } = await mailerAndMailbox('?greetingTimeout=2000');
    const stalls = [2100];
    mailbox.objection = (stage) => {
      if (stage === 'connect')
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, stalls.pop() ?? 0);
    };
    expect((await mailer.send(MAIL)).failure).toBeNull();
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
    expect(optionsFor(url)).toMatchObject({ url, requireTLS });
  });

  it('speaks TLS from the start on port 465', () => {
    expect(optionsFor('smtp://mail.example.com:465').url).toBe('smtps://mail.example.com:465');
  });
});

describe('the name that Waybill greets with', () => {
  it('reaches the server', async () => {
    const env = { WAYBILL_PUBLIC_URL: 'https://forms.example.net' };
    const { mailbox, mailer } = await mailerAndMailbox('', { env });
    await mailer.send(MAIL);
    expect(mailbox.mails).toMatchObject([{ greetedAs: 'forms.example.net' }]);
  });

  it.each([
    ['https://formulär.example:8443', 'xn--formulr-bxa.example'],
    ['http://127.0.0.1:3000', 'example.com'],
    ['http://[2001:db8::1]', 'example.com'],
    ['http://waybill:3000', 'example.com'],
    ['http://laptop.local', 'example.com'],
  ])('for %s is %s', (WAYBILL_PUBLIC_URL, name) => {
    expect(optionsFor('smtp://relay.example.com', { WAYBILL_PUBLIC_URL }).name).toBe(name);
  });

  it('can be given in SMTP_URL', async () => {
    const { mailbox, mailer } = await mailerAndMailbox('?name=out.example.net');
    await mailer.send(MAIL);
    expect(mailbox.mails).toMatchObject([{ greetedAs: 'out.example.net' }]);
  });
});

describe('a server that is slow', () => {
  async function unconfirmed(send) {
    const clock = new ManualClock();
    const { mailbox, mailer, findings } = await mailerAndMailbox('', { clock });
    mailbox.silentAfterData = true;
    const sending = send(mailer);
    await expect.poll(() => mailbox.mails).toHaveLength(1);
    return { clock, mailbox, findings, sending };
  }

  it('has ten minutes to confirm a mail', async () => {
    const { clock, mailbox, sending } = await unconfirmed((mailer) => mailer.send(MAIL));
    await clock.advance(10 * MINUTE);
    mailbox.confirm();
    expect(await sending).toMatchObject({ failure: null, reply: expect.stringMatching(/^250/) });
    expect(optionsFor(mailbox.env.SMTP_URL).socketTimeout).toBeGreaterThan(HANDOVER_MS + CONFIRMATION_MS);
  });

  it('is then given up on, as one that may have the mail', async () => {
    const { clock, sending } = await unconfirmed((mailer) => mailer.send(MAIL));
    await clock.advance(HANDOVER_MS + CONFIRMATION_MS + SECOND);
    expect((await sending).failure).toMatchObject({ final: false, timedOut: true, mayHaveArrived: true });
  });

  it('keeps a person waiting no longer than the other steps take, and the mail goes on', async () => {
    const { clock, mailbox, findings, sending } = await unconfirmed((mailer) => mailer.sendPromptly(MAIL));
    await clock.advance(HANDOVER_MS + SECOND);
    expect((await sending).failure).toMatchObject({ problem: { code: 'mail_unconfirmed' } });
    mailbox.confirm();
    await expect.poll(() => findings).toEqual([undefined]);
  });

  it.each(['connect', 'login', 'sender', 'recipient'])('has only the short limit at %s', async (slowAt) => {
    const clock = new ManualClock();
    const { mailbox, mailer } = await mailerAndMailbox('', { clock });
    // The time passes before the client can read the answer to this step.
    mailbox.objection = (stage) => void (stage === slowAt && clock.advance(HANDOVER_MS + SECOND));
    const { failure } = await mailer.send(MAIL);
    expect([failure.problem.code, failure.mayHaveArrived]).toEqual(['mail_timed_out', undefined]);
  });
});

describe('STARTTLS with a login', () => {
  const PASSWORD = 'p@ss word';

  async function sendOverTls(certifiedHost, isTrusted) {
    const certificate = await newCertificate([certifiedHost]);
    const mailbox = await startMailbox(certificate);
    const url = new URL(mailbox.env.SMTP_URL);
    Object.assign(url, { username: 'forms', password: encodeURIComponent(PASSWORD) });
    url.searchParams.set('tls.servername', 'mail.test');
    if (isTrusted) url.searchParams.set('tls.ca', certificate.cert);
    const { mailer } = mailerWith({ ...mailbox.env, SMTP_URL: url.href });
    return { mailbox, ...(await mailer.send(MAIL)) };
  }

  it('logs in and sends only once the certificate is verified', async () => {
    const { mailbox, failure } = await sendOverTls('mail.test', true);
    expect(failure).toBeNull();
    expect(mailbox.logins).toEqual([{ method: 'PLAIN', user: 'forms', secret: PASSWORD, secure: true }]);
    expect(mailbox.mails).toMatchObject([{ subject: 'Hello', secure: true }]);
  });

  it.each([
    ['that nobody vouches for', 'mail.test', false],
    ['for another host', 'other.test', true],
  ])('gives neither password nor mail to a server with a certificate %s', async (_, host, isTrusted) => {
    const { mailbox, failure } = await sendOverTls(host, isTrusted);
    expect(failure).toMatchObject({ problem: { code: 'mail_tls_failed' }, final: false, ofServer: true });
    expect([mailbox.logins, mailbox.asked]).toEqual([[], []]);
  });
});

describe('logging in to Microsoft 365 as an app', () => {
  async function microsoft({ user = '', lifetime = 3599 } = {}) {
    const [mailbox, entra] = [await startMailbox(), await Receiver.start()];
    onTestFinished(() => entra.stop());
    entra.behaviour = (response) => {
      const access_token = `token-${entra.requests.length}`;
      response.end(JSON.stringify({ token_type: 'Bearer', expires_in: lifetime, access_token }));
    };
    const env = {
      ...mailbox.env,
      SMTP_URL: mailbox.env.SMTP_URL.replace('//', `//${user}`),
      WAYBILL_MICROSOFT_TENANT_ID: 'acme.onmicrosoft.com',
      WAYBILL_MICROSOFT_CLIENT_ID: 'the-app',
      WAYBILL_MICROSOFT_CLIENT_SECRET: 'a~secret&more',
      WAYBILL_MICROSOFT_BASE_URL: entra.url,
    };
    return { mailbox, entra, ...mailerWith(env) };
  }

  it("asks for one token, and gives it as the sender's login for mails and checks", async () => {
    const { mailbox, entra, mailer, findings } = await microsoft();
    await Promise.all([mailer.send(MAIL), mailer.send(MAIL)]);
    await mailer.checkIfDue(Date.now(), new AbortController().signal);
    expect(entra.requests).toMatchObject([{ path: '/acme.onmicrosoft.com/oauth2/v2.0/token' }]);
    expect(Object.fromEntries(new URLSearchParams(entra.requests[0].body))).toEqual({
      grant_type: 'client_credentials',
      client_id: 'the-app',
      client_secret: 'a~secret&more',
      scope: 'https://outlook.office365.com/.default',
    });
    const login = { method: 'XOAUTH2', user: 'forms@example.com', secret: 'token-1' };
    expect(mailbox.logins).toMatchObject([login, login, login]);
    expect([mailbox.mails.length, findings]).toEqual([2, [undefined, undefined, undefined]]);
  });

  it('logs in to the mailbox that SMTP_URL names, without its old password, and renews a token', async () => {
    const { mailbox, mailer } = await microsoft({ user: 'robot%40example.com:old@', lifetime: 0.001 });
    for (let i = 0; i < 2; i++) await mailer.send(MAIL);
    expect(mailbox.logins).toMatchObject(
      ['token-1', 'token-2'].map((secret) => ({ user: 'robot@example.com', secret })),
    );
  });

  it('tries again with a new token after one was refused', async () => {
    const { mailbox, mailer } = await microsoft();
    mailbox.objection = (_, who) => who.endsWith('token-1') && '535 5.7.3 Authentication unsuccessful';
    expect((await mailer.send(MAIL)).failure).toMatchObject({
      problem: { advice: expect.stringContaining('SMTP.SendAsApp') },
      final: false,
    });
    expect((await mailer.send(MAIL)).failure).toBeNull();
  });

  it.each([
    [401, '{"error":"invalid_client","error_codes":[7000222]}', 'mail_login_failed', 'secret has expired'],
    [400, '{"error":"invalid_request","error_codes":[90002]}', 'mail_login_failed', 'no such tenant'],
    [503, '<html>', 'mail_token_unavailable', 'usually passes'],
  ])('names the cause when Microsoft answers %s %s', async (status, body, code, advice) => {
    const { mailbox, entra, mailer, findings } = await microsoft();
    entra.behaviour = (response) => response.writeHead(status).end(body);
    expect((await mailer.send(MAIL)).failure).toMatchObject({
      problem: { code, advice: expect.stringContaining(advice) },
      final: false,
    });
    expect([findings, mailbox.logins]).toEqual([[code], []]);
  });

  it('never gives a token in the clear to another host', () => {
    expect(optionsFor('smtp://smtp.office365.com:25', {}, 'token').requireTLS).toBe(true);
  });
});
