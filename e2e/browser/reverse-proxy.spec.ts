import { findPrograms, freePort, OWNER, startReverseProxy, startWithOwner } from '@waybill/testing';
import { test as base } from './product.fixture';
import { button, emailBox, enterEmail, expect, ONE_STEP, thanks } from './widget.fixture';

const test = base.extend({
  /** Waybill under a path of an HTTPS site. One path is taken off by the proxy, and the other is left on. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  mount: async ({}, use) => {
    const stops = [];
    await use(async (path, proxyPassPath) => {
      const port = await freePort();
      const site = `https://localhost:${port}`;
      const env = { WAYBILL_PUBLIC_URL: `${site}${path}/`, WAYBILL_TRUST_PROXY: 'loopback' };
      const instance = await startWithOwner('embedded', env);
      stops.push(() => instance.dispose());
      const proxy = await startReverseProxy(
        port,
        `location ${path}/ {
          proxy_pass ${instance.url}${proxyPassPath};
          proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }
        location = /contact {
          default_type 'text/html; charset=utf-8';
          return 200 '<waybill-form form="$arg_id"></waybill-form><script src="${path}/embed.js"></script>';
        }`,
      );
      stops.push(proxy.stop);
      return { site, url: `${site}${path}`, admin: await instance.signIn() };
    });
    await Promise.all(stops.map((stop) => stop()));
  },
});

test.skip(!findPrograms().nginx);
test.use({ ignoreHTTPSErrors: true });

for (const [how, path, proxyPassPath] of [
  ['takes its path off', '/forms', '/'],
  ['leaves its path on', '/tools/waybill', ''],
]) {
  test(`signing in and answering work behind an HTTPS proxy that ${how}`, async ({ page, mount }) => {
    const { site, url, admin } = await mount(path, proxyPassPath);
    const astray = [];
    page.on('request', (request) => {
      const isOurs =
        request.url().startsWith(`${url}/`) || /^\/(contact|favicon)/.test(new URL(request.url()).pathname);
      if (!isOurs && request.url().startsWith('http')) astray.push(request.url());
    });
    const id = await admin.createForm({ ...ONE_STEP, allowedOrigins: ['https://example.com'] });

    await test.step('the widget, in a page of the site and hosted', async () => {
      for (const [address, email] of [
        [`${site}/contact?id=${id}`, 'ada@example.com'],
        [`${url}/f/${id}`, 'ben@example.com'],
      ]) {
        await page.goto(address);
        await enterEmail(page, email);
        await expect(thanks(page)).toBeVisible();
      }
    });

    await test.step('a plain post, through its correction page', async () => {
      await page.setContent(
        `<form method="post" action="${url}/f/${id}"><input name="email" value="cy"><button>Go</button></form>`,
      );
      await button(page, 'Go').click();
      await expect(page.getByRole('textbox')).toHaveValue('cy');
      await emailBox(page).fill('cy@example.com');
      await emailBox(page).press('Enter');
      await expect(thanks(page)).toBeVisible();
    });

    await test.step('a link into the admin, by way of signing in', async () => {
      await page.goto(`${url}/forms/${id}/submissions`);
      await page.getByLabel('Email').fill(OWNER.email);
      await page.getByLabel('Password', { exact: true }).fill(OWNER.password);
      await button(page, 'Sign in').click();
      for (const name of ['ada', 'ben', 'cy'])
        await expect(page.getByText(`${name}@example.com`, { exact: true })).toBeVisible();
      await expect(page).toHaveURL(`${url}/forms/${id}/submissions`);
      const cookie = (await page.context().cookies()).find(({ name }) => name === 'waybill_session');
      expect(cookie).toMatchObject({ secure: true, httpOnly: true, path: `${path}/api` });
    });

    await test.step('the builder previews, and Share gives the address', async () => {
      await page.getByRole('link', { name: 'Build' }).click();
      await expect(page.locator('waybill-form').getByLabel('Work email')).toBeVisible();
      await page.getByRole('link', { name: 'Share' }).click();
      await expect(page.getByText(`${url}/embed.js`).first()).toBeVisible();
    });

    await test.step('the API reference calls the API', async () => {
      await page.goto(`${url}/api/docs`);
      await page.getByRole('heading', { name: /^Accounts and workspaces/ }).click();
      await page.getByText('Sign out', { exact: true }).click();
      await button(page, 'Try it out').click();
      const signedOut = page.waitForResponse(`${url}/api/v1/session`);
      await button(page, 'Execute').click();
      expect((await signedOut).ok()).toBe(true);
      expect((await page.context().cookies()).map(({ name }) => name)).toEqual(['waybill_device']);
    });

    expect(astray).toEqual([]);
  });
}
