import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { AdminClient, freePort, HostedInstance, MODES, OWNER } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { sharedProduct } from './product.fixture';
import {
  browserAfter,
  guestOf,
  newEmail,
  PASSWORD,
  statuses,
  statusOf,
  tokenIn,
  withHeaders,
} from './team.fixture';

async function prepared(mode, env, context) {
  const instance = await HostedInstance.prepare(mode, env);
  context.onTestFinished(() => instance.dispose());
  return instance;
}

describe.each(MODES)('the first owner, %s', (mode) => {
  it('comes from the printed link, once, however many race for it', async (context) => {
    const instance = await prepared(mode, { WAYBILL_OWNER_EMAIL: '', WAYBILL_OWNER_PASSWORD: '' }, context);
    const server = await instance.launch(mode === 'embedded' ? 'serve' : 'api');
    const [guest, token] = [new AdminClient(instance.url), tokenIn(server.output)];
    const setUp = (changes = {}) =>
      guest.request('POST', '/setup', {
        token,
        email: newEmail(),
        password: PASSWORD,
        timeZone: 'Europe/Paris',
        defaultRetry: 'persistent',
        ...changes,
      });

    for (const wrong of ['', token.slice(0, -1)]) expect((await setUp({ token: wrong })).status).toBe(403);
    expect((await setUp({ password: 'short' })).body.errors).toMatchObject([{ field: 'password' }]);
    expect(await guest.get('/setup')).toEqual({ needed: true });

    const replies = await Promise.all([setUp(), setUp(), setUp()]);
    expect(statuses(replies)).toEqual([201, 409, 409]);
    expect((await setUp()).status).toBe(409);
    expect(await guest.get('/setup')).toEqual({ needed: false });
    for (const table of ['users', 'workspaces', 'forms'])
      expect(await instance.sql(`select 1 from ${table}`)).toHaveLength(1);
    const owner = browserAfter(
      guest,
      replies.find(({ status }) => status === 201),
    );
    expect(await owner.get('/workspace')).toMatchObject({
      role: 'owner',
      timeZone: 'Europe/Paris',
      defaultRetry: 'persistent',
    });

    // This instance has no mail server.
    expect(await owner.post('/invitations', { email: newEmail(), role: 'viewer' })).toMatchObject({
      mail: 'not_configured',
      link: expect.stringContaining(`${instance.url}/invitation#token=`),
    });
    const reset = await guest.request('POST', '/password-reset', { email: newEmail() });
    expect(reset.body.detail).toContain('waybill reset-password');
    const move = await owner.request('POST', '/account/address-change', {
      email: newEmail(),
      currentPassword: PASSWORD,
    });
    expect(move.body.detail).toContain('waybill change-address');
  });

  it('comes from WAYBILL_OWNER_*, which never replace an owner', async (context) => {
    const instance = await prepared(mode, {}, context);
    if (mode === 'scaled') await Promise.all([instance.add('api'), instance.add('api')]);
    else await instance.startProcesses();
    await instance.stopProcesses();
    await instance.launch('serve', { WAYBILL_OWNER_EMAIL: newEmail(), WAYBILL_OWNER_PASSWORD: PASSWORD });

    expect(await instance.sql('select email from users')).toEqual([{ email: OWNER.email }]);
    expect((await (await instance.signIn()).get('/session')).workspaces).toMatchObject([
      { role: 'owner', defaultRetry: 'standard' },
    ]);
    expect(instance.output).not.toContain('#token=');
  });
});

it('says so when reset-password is run away from the data', async (context) => {
  const instance = await prepared('embedded', {}, context);
  const command = instance.run(['reset-password', OWNER.email]);
  expect(await command.exited).toBe(1);
  expect(command.output).toMatch(/^waybill: There is no Waybill database at WAYBILL_DATA_DIR/);
  expect(existsSync(join(instance.folder.path, 'data'))).toBe(false);
});

describe('behind HTTPS', async () => {
  const publicUrl = 'https://forms.example.com';
  const deadMailServer = { SMTP_URL: `smtp://127.0.0.1:${await freePort()}`, MAIL_FROM: 'forms@example.com' };
  const product = sharedProduct('embedded', { WAYBILL_PUBLIC_URL: publicUrl, ...deadMailServer });

  it.each([
    [publicUrl, 200],
    ['http://forms.example.com', 403],
    [`${publicUrl}.example.org`, 403],
    [`${publicUrl}:8443`, 403],
    ['null', 403],
  ])('answers a write and a sign-in from %s with %i', async (origin, status) => {
    expect(await statusOf(withHeaders(product.admin, { origin }), 'PATCH', '/workspace', {})).toBe(status);
    expect(await statusOf(guestOf(product.admin, { origin }), 'POST', '/session', OWNER)).toBe(status);
  });

  it('marks its cookies Secure', async () => {
    const { headers } = await guestOf(product.admin).request('POST', '/session', OWNER);
    expect(headers.getSetCookie()).toEqual(Array(2).fill(expect.stringContaining('; HttpOnly; Secure;')));
  });

  it.each(['/sign-in', '/api/v1/setup', '/api/v1/forms', '/api/v1/nothing'])(
    'sends security headers with %s',
    async (path) => {
      const { headers } = await fetch(product.instance.url + path, {
        headers: { origin: 'https://example.org' },
      });
      expect(Object.fromEntries(headers)).toMatchObject({
        'strict-transport-security': expect.stringMatching(/^max-age=\d{8}$/),
        'x-content-type-options': 'nosniff',
        'x-frame-options': 'SAMEORIGIN',
        'referrer-policy': 'same-origin',
        'cross-origin-opener-policy': 'same-origin',
      });
      expect(headers.get('content-security-policy').split(';')).toEqual(
        expect.arrayContaining(["script-src 'self'", "frame-ancestors 'self'", "object-src 'none'"]),
      );
      expect(headers.has('access-control-allow-origin')).toBe(false);
      if (path.startsWith('/api')) expect(headers.get('cache-control')).toBe('no-store');
    },
  );

  it('still gives the link, at the public URL, when an invitation cannot be mailed', async () => {
    expect(await product.admin.post('/invitations', { email: newEmail(), role: 'viewer' })).toMatchObject({
      mail: 'failed',
      link: expect.stringContaining(`${publicUrl}/invitation#token=`),
    });
  });
});
