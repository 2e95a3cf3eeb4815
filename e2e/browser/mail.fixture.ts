import { Instance, Mailbox } from '@waybill/testing';
import { test as withProduct } from './product.fixture';

export { expect } from '@playwright/test';

/** As the product fixture, with a mail server. */
export const test = withProduct.extend({
  mailbox: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const mailbox = await Mailbox.start();
      await use(mailbox);
      await mailbox.stop();
    },
    { scope: 'worker' },
  ],

  waybill: [
    async ({ mailbox }, use) => {
      const instance = await Instance.start('embedded', mailbox.env);
      await use(instance);
      await instance.dispose();
    },
    { scope: 'worker' },
  ],
});
