import { Mailbox, startWithOwner } from '@waybill/testing';
import { startSimulators } from '../drivers';
import { test as base } from './product.fixture';

export { expect } from '@playwright/test';

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from this pattern */
/** A product for one test, pointed at a mail server and at every provider's simulator. */
export const test = base.extend({
  simulators: async ({}, use) => {
    const simulators = await startSimulators();
    await use(simulators);
    await simulators.stop();
  },

  mailbox: async ({}, use) => {
    const mailbox = await Mailbox.start();
    await use(mailbox);
    await mailbox.stop();
  },

  waybill: async ({ simulators, mailbox }, use) => {
    const instance = await startWithOwner('embedded', { ...simulators.env, ...mailbox.env });
    await use(instance);
    await instance.dispose();
  },
});
