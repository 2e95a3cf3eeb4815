import { test as base } from '@playwright/test';
import { Receiver, startWithOwner } from '@waybill/testing';

export { expect } from '@playwright/test';

// Other fixtures belong to one test, since Playwright starts a new worker and browser for each set of worker fixtures.
export const test = base.extend({
  sharedWaybill: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const instance = await startWithOwner('embedded');
      await use(instance);
      await instance.dispose();
    },
    { scope: 'worker' },
  ],

  /** An embedded Waybill with its owner, shared by a worker's tests: each test makes its own forms. */
  waybill: ({ sharedWaybill }, use) => use(sharedWaybill),

  admin: async ({ waybill }, use) => use(await waybill.signIn()),

  page: async ({ page }, use) => {
    await use(page);
    // A route may still be fetching, as for the count of a visit, and would fail as the page closes.
    if (!page.isClosed()) await page.unrouteAll({ behavior: 'ignoreErrors' });
  },

  /** A page that is signed in as the owner. */
  ownerPage: async ({ page, admin }, use) => {
    const [name, value] = admin.headers.cookie.split('=');
    await page.context().addCookies([{ name, value, url: admin.url }]);
    await use(page);
  },

  // eslint-disable-next-line no-empty-pattern -- as above
  receiver: async ({}, use) => {
    const receiver = await Receiver.start();
    await use(receiver);
    await receiver.stop();
  },
});
