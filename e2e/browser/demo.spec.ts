import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Child, scratchFolder } from '@waybill/testing';
import { expectAccessible } from './accessibility.fixture';
import { expect, test as base } from './product.fixture';

/** What `npm run demo` does after its build, which would replace files that other tests are serving. */
const RUN_DEMO = `const { runnerImport } = await import('vite');
  await runnerImport('./tools/demo/src/main.ts', { resolve: { tsconfigPaths: true } });`;
const KINDS = ['Webhook', 'Email', 'HubSpot', 'Google Sheets', 'Notion', 'Slack', 'Discord', 'Airtable'];
const MARKUP = '<img src=x onerror=alert(1)><b>ferns</b>';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  demo: async ({}, use) => {
    const temporary = scratchFolder();
    const program = new Child(process.execPath, ['--input-type=module', '--eval', RUN_DEMO], {
      cwd: join(import.meta.dirname, '../..'),
      env: { PATH: process.env.PATH, TMPDIR: temporary.path },
    });
    await program.untilItPrints(/Ctrl-C/);
    await use({ program, leftovers: () => readdirSync(temporary.path) });
    await program.stop();
    temporary.remove();
  },
});

test('the demo: submit, break, read the alert, repair, and leave nothing behind', async ({ page, demo }) => {
  // It furnishes the whole demo and waits out real retries, which nearly fills the usual limit on a slow machine.
  test.slow();
  const addresses = demo.program.output.match(/http\S+/g);
  expect(addresses).toHaveLength(1);
  await page.goto(addresses[0]);

  const cardsOf = (section) => page.getByRole('region', { name: section }).getByRole('article');
  const card = (kind) => cardsOf('Destinations').filter({ has: page.getByRole('heading', { name: kind }) });
  const press = (within, name) => within.getByRole('button', { name }).first().click();
  const inbox = page.getByRole('region', { name: 'Inbox' });
  const mail = page.frameLocator('iframe[title="The mail"]');
  async function inNewTab(link) {
    const [tab] = await Promise.all([page.context().waitForEvent('page'), link.click()]);
    return tab;
  }

  await test.step('all four statuses are on show', async () => {
    await expect(cardsOf('already in trouble')).toContainText([
      'Needs attention',
      'Retry scheduled',
      'Healthy',
      'No activity',
    ]);
    await expectAccessible(page);
  });

  await test.step('a response reaches every kind of destination, as text', async () => {
    const form = page.frameLocator('iframe[title="Sample site"]').getByRole('main');
    await form.getByLabel('First name').fill('Ada');
    await form.getByLabel('Work email').fill('ada@example.com');
    await press(form, 'Next');
    await form.getByLabel('Anything we should know?').fill(MARKUP);
    await press(form, 'Next');
    await press(form, 'Submit');
    for (const kind of KINDS) {
      await press(card(kind), /^4 \w+ ada@example.com/);
      await expect(page.getByRole('dialog').getByRole('listitem').first()).toContainText(MARKUP);
      await page.keyboard.press('Escape');
    }
    await press(inbox, 'New response to Quote request');
    await expect(mail.getByText(MARKUP)).toBeVisible();
    await page.keyboard.press('Escape');
  });

  await test.step('a revoked provider raises an alert, whose link leads to the repair', async () => {
    await press(card('Webhook'), 'Break');
    await expect(card('Slack')).toContainText('5 messages');
    await press(card('Slack'), 'Revoke access');
    await press(inbox, /Alert.*Slack/);
    const admin = await inNewTab(mail.getByRole('link').first());
    await press(page.getByRole('dialog'), 'Close');
    const slack = admin.getByRole('article', { name: 'Slack' });
    // It is the sixth of eight.
    await expect(slack).toBeInViewport();
    await admin.getByRole('navigation', { name: 'Form' }).getByRole('link', { name: 'Activity' }).click();
    await slack.getByRole('link', { name: 'Reconnect in Settings' }).click();
    await expect(slack.getByRole('button', { name: 'Reconnect' })).toBeInViewport();
    await press(slack, 'Reconnect');
    await press(admin, 'Continue to Slack');
    // With the first card in trouble too, the way back must still lead to Slack's.
    await expect(card('Webhook')).toContainText('Needs attention');
    await press(admin, 'Allow for Fernway');
    await expect(slack).toBeInViewport();
    await press(slack, 'Retry now');
    await page.bringToFront();
    await expect(card('Slack')).toContainText(/Healthy.*6 messages/);
  });

  await test.step('the broken receiver is mended, and gets what it missed', async () => {
    await expect(card('Webhook')).toContainText(/Needs attention.*4 requests.*2 undelivered/);
    await press(card('Webhook'), 'Mend');
    const admin = await inNewTab(card('Webhook').getByRole('link', { name: 'Retry in Activity' }));
    await press(admin.getByRole('article', { name: 'Order system' }), 'Retry now');
    await page.bringToFront();
    await expect(card('Webhook')).toContainText(/Healthy.*6 requests/);
    await expect(page.getByRole('list', { name: 'Tour' }).getByRole('img', { name: 'Done' })).toHaveCount(4);
  });

  await test.step('an outage behind many forms is repaired in one step, from its alert', async () => {
    const crm = page.getByRole('article', { name: 'CRM' });
    await press(crm, 'Mend');
    await press(inbox, /Alert.*CRM.*11 other forms/);
    const admin = await inNewTab(mail.getByRole('link', { name: 'Repair all 12 forms' }));
    await press(page.getByRole('dialog'), 'Close');
    await press(admin.getByRole('article').first(), 'Retry now');
    await press(admin.getByRole('dialog'), 'Retry 36 deliveries');
    await page.bringToFront();
    await expect(crm).toContainText(/Arrived at the CRM\s*36\s*Arrived twice\s*0/);
  });

  await test.step('the landing page has weeks of insights, which agree with its grid', async () => {
    const admin = await inNewTab(page.getByRole('link', { name: 'Open Insights' }));
    await expect(admin.getByRole('region', { name: 'Funnel' })).toContainText(/Booked\s*[1-9]/);
    await admin.getByRole('link', { name: 'green-walls' }).click();
    await expect(admin.getByLabel('Campaign', { exact: true })).toHaveValue('green-walls');
    await expect(admin.locator('[aria-busy=true]')).toHaveCount(0);
    const other = admin.getByRole('link', { name: /^Other \d/ });
    const count = Number(await other.locator('strong').textContent());
    await other.click();
    const grid = admin.getByRole('table', { name: 'Responses' });
    await expect(grid.locator('tbody tr')).toHaveCount(count);
    await expect(grid.locator('th.answer').first()).toHaveText('How did you hear of us?');
  });

  await test.step('Ctrl-C ends Waybill and deletes its data', async () => {
    const waybill = await page.getByRole('link', { name: 'Open the admin' }).getAttribute('href');
    expect(demo.leftovers()).toHaveLength(1);
    expect(await demo.program.stop('SIGINT')).toBe(0);
    expect(demo.leftovers()).toEqual([]);
    await expect(fetch(waybill)).rejects.toThrow();
    await expect(page.getByText('The demo is not answering')).toBeVisible();
  });
});
