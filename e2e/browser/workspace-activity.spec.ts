import { randomUUID } from 'node:crypto';
import { OWNER } from '@waybill/testing';
import { webhookWithHistory } from '../history.fixture';
import { newMember, newWorkspace } from '../http/team.fixture';
import { button, expect, expectAccessible, link, PHONE, test } from './activity.fixture';

const SECRET_PATH = '/hooks/9f8e7d6c5b4a3210';

test("from an alert's link on a phone, an outage behind several forms is read and repaired", async ({
  page,
  waybill,
  admin,
  receiver,
}) => {
  const team = await newWorkspace(admin, 'Outage');
  const hooks = [];
  for (let forms = 0; forms < 3; forms++) {
    hooks.push(
      await webhookWithHistory({ instance: waybill, admin: team }, receiver, {
        config: { url: receiver.url + SECRET_PATH },
      }),
    );
    await hooks.at(-1).fail(`<b>Cannot POST</b> ${SECRET_PATH}`);
  }
  await hooks[0].age((await hooks[0].rows())[0].submissionId, 2);
  receiver.requests.length = 0;
  const viewer = await newMember(team, 'viewer');
  for (const path of ['/activity', '/activity/summary']) {
    expect(JSON.stringify(await team.get(path))).toContain(SECRET_PATH);
    expect(JSON.stringify(await viewer.get(path))).not.toContain(SECRET_PATH);
  }

  await page.setViewportSize(PHONE);
  const address = `${waybill.url}/activity?workspace=${team.workspaceId}&destination=${hooks[2].id}`;
  await page.goto(address);
  await page.getByLabel('Email').fill(OWNER.email);
  await page.getByRole('textbox', { name: 'Password' }).fill(OWNER.password);
  await button(page, 'Sign in').click();
  const group = page.getByRole('article', { name: `Outage at ${new URL(receiver.url).host}` });
  await expect(group).toContainText(
    /Began 2 days ago.*3 undelivered\s*3 forms.*It said: <b>Cannot POST<\/b>/,
  );
  await expect(button(group, 'Retry now')).toBeInViewport();
  await expect(page.getByRole('table', { name: 'Destinations' }).getByRole('link')).toHaveCount(3);
  await expectAccessible(page);

  await button(group, 'Retry now').click();
  const dialog = page.getByRole('dialog', { name: 'Retry now' });
  await expect(dialog).toContainText('3 deliveries will be retried, for 3 destinations in 3 forms.');
  await dialog.getByText('Only since a time').click();
  await dialog
    .getByLabel('First queued since')
    .fill(new Date(Date.now() - 3_600_000).toISOString().slice(0, 16));
  await expect(button(dialog, 'Retry 2 deliveries')).toBeEnabled();
  await expectAccessible(page);
  await dialog.getByLabel('First queued since').fill('2999-01-01T00:00');
  await expect(dialog).toContainText('nothing to retry since that time');
  await dialog.getByLabel('First queued since').clear();
  receiver.hold();
  await button(dialog, 'Retry 3 deliveries').dblclick();
  const repair = page.getByRole('region', { name: 'Repair' });
  await expect(repair).toContainText(/Waiting for the last deliveries\s*3 deliveries are still being tried/);
  receiver.release();
  await expect(repair).toContainText(/Repair finished\s*3 deliveries were sent/);
  await expect(page.getByText('No trouble')).toBeVisible();
  expect([receiver.keys.length, new Set(receiver.keys).size]).toEqual([3, 3]);

  await page.route('**/activity/summary*', (route) => route.abort());
  await expect(page.getByText('What you see may be out of date')).toBeVisible();
  await expect(page.getByText(/No trouble|Repair finished/)).toHaveCount(0);
  await page.unroute('**/activity/summary*');

  await hooks[0].fail();
  await expect(
    page.getByText('The destination in your link is well again, but others are not'),
  ).toBeVisible();
  await expect(repair).toHaveCount(0);

  await hooks[1].change({ paused: true });
  const cookies = viewer.headers.cookie.split('; ').map((cookie) => cookie.split('='));
  await page.goto('about:blank');
  await page.context().clearCookies();
  await page.context().addCookies(cookies.map(([name, value]) => ({ name, value, url: waybill.url })));
  await page.goto(address.replace(team.workspaceId, randomUUID()));
  await link(page, 'Open your own Activity').click();
  await expect(page.getByRole('article', { name: 'Paused for' })).toBeVisible();
  await expect(page.getByText('A manager or an owner can repair it.')).toBeVisible();
  await expect(page.getByRole('main').getByRole('button')).toHaveCount(0);
});
