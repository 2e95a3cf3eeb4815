import { Mailbox, MODES, OWNER, TcpProxy } from '@waybill/testing';
import { describe, it } from 'vitest';
import { tokenFor } from './identity.fixture';
import { formWithEmail, newAddress } from './mail.fixture';
import { formWithWebhook, ownProduct, startReceiver } from './product.fixture';

async function startMailbox(context) {
  const mailbox = await Mailbox.start();
  context.onTestFinished(() => mailbox.stop());
  return mailbox;
}

/** Returns the new ones. */
async function replaceWorkers(instance, workers, count) {
  if (instance.mode === 'embedded') return instance.restart();
  await Promise.all(workers.map((worker) => worker.stop()));
  return Promise.all(Array.from({ length: count }, () => instance.add('worker')));
}

const messagesOf = async (admin) => (await admin.get('/alerts')).items.flatMap(({ messages }) => messages);

describe.concurrent('alerts from the running product', { timeout: 240_000 }, () => {
  it.for(MODES)(
    'tells once of a receiver that always answers 500 and echoes, through restarts, %s',
    async (mode, context) => {
      const { expect } = context;
      const mailbox = await startMailbox(context);
      const { instance, admin } = await ownProduct(mode, mailbox.env, context);
      const slack = await startReceiver(context);
      await admin.request('PUT', '/alerts/route', {
        kind: 'slack',
        url: `${slack.url}/services/T1/B1/slack-secret`,
      });
      const { formId, receiver, submit, card } = await formWithWebhook(admin, {}, context);
      const name = '<!channel> *Leads* <b>now</b>';
      await admin.patch(`/forms/${formId}`, { name });
      receiver.behaviour = (response, { body }) =>
        response
          .writeHead(500, 'Hush-hush')
          .end(JSON.stringify([JSON.parse(body).data, JSON.parse(body).respondent]));

      const person = { id: 'hush-id', email: 'hush@example.org', name: 'Hush', traits: { hush: 'hush' } };
      const identity = tokenFor(person, (await admin.post('/identity-keys')).secret);
      await submit({ answers: { email: 'hush-hush@example.org' }, identity });
      await expect.poll(() => receiver.requests.length).toBeGreaterThanOrEqual(2);
      const workers = await replaceWorkers(instance, [instance.worker], 2);
      await expect
        .poll(() => messagesOf(admin))
        .toMatchObject([
          { route: 'email', status: 'sent', sentTo: [OWNER.email] },
          { route: 'second', status: 'sent', sentTo: [new URL(slack.url).host] },
        ]);
      expect(await card()).toMatchObject({
        failedCount: 1,
        waitingCount: 0,
        lastError: expect.stringMatching(/hush-hush.*hush-id/),
      });
      expect(receiver.requests).toHaveLength(5);

      // Another form's alert shows that the new workers have swept and sent.
      await replaceWorkers(instance, workers, 1);
      const unknown = newAddress();
      mailbox.objection = (_, who) => who === unknown && '550 5.1.1 No such user';
      const other = await formWithEmail(admin, { to: unknown });
      await other.submit();
      await expect.poll(() => [mailbox.to(other.contact).length, slack.requests.length]).toEqual([1, 2]);

      expect(mailbox.to(OWNER.email)).toHaveLength(1);
      const [{ subject, text, html }] = mailbox.to(OWNER.email);
      expect(subject).toBe(`Deliveries failed: ${name} to ${new URL(receiver.url).host}`);
      expect(text).toContain('The receiver answered HTTP 500 Internal Server Error.');
      expect(html).toContain('&lt;b&gt;now');
      expect(subject + text + html + slack.requests[0].body).not.toMatch(/hush/i);

      const [{ blocks, text: fallback }] = slack.bodies;
      const parsed = blocks
        .filter((block) => block.text.type !== 'plain_text')
        .map((block) => block.text.text);
      expect([fallback, ...parsed]).toEqual([
        'Waybill: Deliveries failed',
        `<${instance.url}/forms/${formId}/activity#${(await card()).id}|Open Activity>`,
      ]);
      expect(slack.requests[0].body).toContain(name);
      const shown = [
        await instance.sql('select * from second_routes'),
        await admin.get('/alerts/status'),
        instance.output,
      ];
      expect(JSON.stringify(shown)).not.toContain('slack-secret');
    },
  );

  it('skips mail without a server, says so, and sends the stored alert once there is one', async (context) => {
    const { expect } = context;
    const { instance, admin } = await ownProduct('embedded', {}, context);
    const mail = async () => (await admin.get('/alerts/status')).mail;
    expect(await mail()).toMatchObject({
      status: 'not_configured',
      advice: expect.stringContaining('SMTP_URL'),
    });
    const to = newAddress();
    const notice = await formWithEmail(admin, { to });
    const { id, submit, rows, contact } = await formWithEmail(admin, { to: newAddress() });
    const withoutEmail = await admin.createForm();
    await Promise.all([submit(), notice.submit()]);
    for (const each of [rows, notice.rows])
      await expect.poll(each).toMatchObject([{ status: 'skipped', error: 'No mail server is configured.' }]);
    const card = async () => (await admin.activity(notice.formId)).destinations[0];
    const listed = async (formId) => (await admin.get('/forms')).items.find((form) => form.id === formId);
    expect([await card(), await listed(notice.formId), await listed(withoutEmail)]).toMatchObject(
      [true, true, false].map((mailNotSent) => ({ mailNotSent })),
    );

    await instance.sql(`update deliveries set state = 'failed' where destination_id = '${id}'`);
    await expect
      .poll(() => messagesOf(admin))
      .toMatchObject([{ status: 'pending', error: 'No mail server is configured.' }]);
    const mailbox = await startMailbox(context);
    await instance.restart('SIGTERM', mailbox.env);
    await expect.poll(() => mailbox.to(contact)).toHaveLength(1);
    await expect.poll(mail).toMatchObject({ status: 'working', from: 'forms@example.com', error: null });

    expect(await card()).toMatchObject({ mailNotSent: false, skippedWithoutMail: true });
    await admin.post(`/destinations/${notice.id}/backfill`);
    await expect.poll(() => mailbox.to(to)).toHaveLength(1);
    expect(await card()).toMatchObject({ skippedWithoutMail: false });
  });

  it('finds a broken mail server unasked, and tests each route', async (context) => {
    const { expect } = context;
    const mailbox = await startMailbox(context);
    const proxy = await TcpProxy.before(mailbox.env.SMTP_URL.replace('//', '//forms:p%40ss-word@'));
    context.onTestFinished(() => proxy.stop());
    mailbox.objection = (stage) => stage === 'login' && '535 5.7.8 Bad credentials';
    const { instance, admin } = await ownProduct(
      'embedded',
      { ...mailbox.env, SMTP_URL: proxy.url },
      context,
    );
    const mail = async () => (await admin.get('/alerts/status')).mail;
    const testMail = () => admin.post('/alerts/test-mail');
    await expect
      .poll(mail)
      .toMatchObject({ status: 'failing', error: expect.stringContaining('login (SMTP 535 5.7.8)') });

    mailbox.objection = (stage) => stage === 'sender' && '553 5.7.1 Not your address';
    expect(await testMail()).toMatchObject({ sent: false, advice: expect.stringContaining('MAIL_FROM') });
    proxy.cut();
    expect(await testMail()).toMatchObject({
      sent: false,
      error: 'The connection to the mail server failed.',
    });
    proxy.mend();
    mailbox.objection = (stage, who) =>
      stage === 'login' && who !== 'forms:p@ss-word' && '535 5.7.8 Bad credentials';
    expect(await testMail()).toEqual({ sent: true, to: OWNER.email, error: null, advice: null });
    expect(mailbox.mails).toMatchObject([{ subject: 'Test alert from Waybill' }]);
    expect((await mail()).status).toBe('working');
    expect(instance.output).not.toContain('ss-word');

    // The server gets these two whole, and its confirmation is lost.
    mailbox.silentAfterData = true;
    await admin.post('/password-reset', { email: OWNER.email });
    const inviting = admin.post('/invitations', { email: newAddress(), role: 'viewer' });
    await expect.poll(() => mailbox.mails).toHaveLength(3);
    proxy.cut();
    expect((await inviting).mail).toBe('unconfirmed');
    await expect.poll(() => instance.output).toContain('Choose a new password');
    const [, token] = /reset-password\S*?[#=]([\w-]{20,})/.exec(mailbox.to(OWNER.email)[1].text);
    expect(await admin.post('/password-reset/preview', { token })).toMatchObject({ email: OWNER.email });

    const testRoute = async (url) => {
      await admin.request('PUT', '/alerts/route', { kind: 'webhook', url });
      return admin.post('/alerts/route/test');
    };
    const [allowed, internal] = [await startReceiver(context), await startReceiver(context, '127.0.0.2')];
    expect(await testRoute(internal.url)).toMatchObject({
      sent: false,
      error: expect.stringContaining('WAYBILL_ALLOW_PRIVATE_HOSTS'),
    });
    expect(internal.requests).toEqual([]);
    expect(await testRoute(allowed.url.replace('//', '//ops:pw@'))).toMatchObject({ sent: true });
    expect(allowed.requests).toMatchObject([{ headers: { authorization: `Basic ${btoa('ops:pw')}` } }]);
    expect(allowed.bodies).toMatchObject([{ type: 'destination.alert', test: true }]);

    const statuses = [];
    for (let i = 0; i < 6; i++) statuses.push((await admin.request('POST', '/alerts/route/test')).status);
    expect(statuses).toEqual([200, 200, 200, 200, 200, 429]);
    await admin.delete('/alerts/route');
    expect((await admin.get('/alerts/status')).secondRoute).toBeNull();
  });
});
