import { Instance, Receiver, startWithOwner } from '@waybill/testing';
import { afterAll, beforeAll, onTestFinished } from 'vitest';

/** One running product for a whole `describe`; each test makes its own form in it. */
export function sharedProduct(mode, env = {}) {
  const product = {};
  beforeAll(async () => {
    product.instance = await startWithOwner(mode, env);
    product.admin = await product.instance.signIn();
  });
  afterAll(() => product.instance?.dispose());
  return product;
}

async function own(starting, context) {
  const instance = await starting;
  context.onTestFinished(() => instance.dispose());
  return { instance, admin: await instance.signIn() };
}

/** A product for one test, which may stop and break it. */
export const ownProduct = (mode, env = {}, context = { onTestFinished }) =>
  own(startWithOwner(mode, env), context);

/** The same as separate processes, for a test of signals and exits. */
export const ownProcesses = (mode, env = {}, context = { onTestFinished }) =>
  own(startWithOwner(mode, env, Instance), context);

/** A concurrent test passes its own context, since the global hook cannot tell which test is calling. */
export async function startReceiver(context = { onTestFinished }, host = undefined) {
  const receiver = await Receiver.start(host);
  context.onTestFinished(() => receiver.stop());
  return receiver;
}

/** A new form with one webhook to a new receiver, and short ways to look at them. */
export async function formWithWebhook(admin, settings = {}, context = undefined) {
  const receiver = await startReceiver(context);
  const formId = await admin.createForm();
  const webhook = await admin.addWebhook(formId, `${receiver.url}/hook`, settings);
  const rows = async () => (await admin.activity(formId)).recent;
  return {
    formId,
    receiver,
    webhook,
    rows,
    submit: (request = {}) => admin.submit(formId, request),
    card: async () => (await admin.activity(formId)).destinations[0],
    latest: async () => admin.get(`/deliveries/${(await rows())[0].id}`),
  };
}
