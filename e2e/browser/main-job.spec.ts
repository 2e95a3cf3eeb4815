import { once } from 'node:events';
import { createServer } from 'node:http';
import { Instance, OWNER } from '@waybill/testing';
import { Webhook } from 'standardwebhooks';
import { expectAccessible } from './accessibility.fixture';
import { expect, test as base } from './product.fixture';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  firstRun: async ({}, use) => {
    const instance = await Instance.start('embedded', {
      WAYBILL_OWNER_EMAIL: '',
      WAYBILL_OWNER_PASSWORD: '',
    });
    await use(instance);
    await instance.dispose();
  },

  /** A site on another origin, and a visitor who shares nothing with the admin's browser. */
  site: async ({ browser }, use) => {
    let html = '';
    const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const visitor = await browser.newPage();
    await use({
      paste: (snippet) => (html = `<!doctype html><title>Acme</title><h1>Contact us</h1>${snippet}`),
      async submit(email) {
        await visitor.goto(`http://127.0.0.1:${server.address().port}/`);
        await visitor.getByLabel('Work email').fill(email);
        await visitor.getByLabel('Work email').press('Enter');
        await visitor.getByLabel('Company').fill('Acme');
        await visitor.getByRole('button', { name: 'Submit' }).click();
        await expect(visitor.getByRole('heading', { name: 'Thank you' })).toBeVisible();
      },
    });
    await visitor.close();
    server.close().closeAllConnections();
  },
});

test('from the set-up link to a broken receiver that is mended', async ({
  page,
  firstRun,
  site,
  receiver,
}) => {
  const tab = (name) => page.getByRole('navigation', { name: 'Form' }).getByRole('link', { name });
  const card = page.getByRole('article', { name: new URL(receiver.url).host });
  const verified = (secret, { body, headers }) => new Webhook(secret).verify(body, headers);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  async function copy(name) {
    await page.getByRole('button', { name }).click();
    await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
    return page.evaluate(() => navigator.clipboard.readText());
  }

  await test.step('the printed link creates the owner, who finds a sample form', async () => {
    await firstRun.api.untilItPrints(/\/setup#\S+\n/);
    await page.goto(/http\S+\/setup#\S+/.exec(firstRun.output)[0]);
    await page.getByLabel('Email').fill(OWNER.email);
    await page.getByLabel('Password', { exact: true }).fill(OWNER.password);
    await page.getByRole('button', { name: 'Create account' }).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Demo request');
  });

  const secret = await test.step('a webhook is added in Settings', async () => {
    await tab('Settings').click();
    await page.getByRole('button', { name: 'Add Webhook' }).click();
    await page.getByRole('textbox', { name: 'URL' }).fill(`${receiver.url}/hook`);
    await page.getByRole('button', { name: 'Add', exact: true }).click();
    const copied = await copy('Copy secret');
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Done' }).click();
    return copied;
  });

  await test.step('the snippet from Share takes a response, which arrives signed', async () => {
    await tab('Share').click();
    site.paste(await copy('Copy snippet'));
    await tab('Activity').click();
    await expect(card).toContainText('No activity');
    await site.submit('ada@example.com');

    await expect(card).toContainText('Healthy');
    expect(receiver.requests.map((request) => verified(secret, request).data)).toEqual([
      { email: 'ada@example.com', company: 'Acme' },
    ]);
  });

  await test.step('the receiver breaks, and Activity follows without a reload', async () => {
    receiver.answer(500, 'The database is down');
    await site.submit('grace@example.com');
    await expect(card).toContainText('Retry scheduled');
    await expect(card).toContainText('Needs attention');
    await expect(card).toContainText('1 undelivered');
    await expect(card).toContainText('HTTP 500 Internal Server Error. It said: The database is down');
    await expect(tab('Activity')).toHaveAccessibleName('Activity needs attention');
    expect(receiver.requests).toHaveLength(6);
  });

  await test.step('it is mended, and a double-clicked "Retry now" sends the response once', async () => {
    receiver.answer(200);
    await card.getByRole('button', { name: 'Retry now' }).dblclick();
    await expect(page.getByText('1 delivery queued')).toBeVisible();
    await expect(card).toContainText('Healthy');
    await expect(card).toContainText('2 delivered');
    await expect(tab('Activity')).toHaveAccessibleName('Activity');

    expect(receiver.keys.slice(1)).toEqual(Array(6).fill(receiver.keys[1]));
    expect(verified(secret, receiver.requests[6]).data.email).toBe('grace@example.com');
  });
});
