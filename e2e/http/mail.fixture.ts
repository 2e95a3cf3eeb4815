import { randomUUID } from 'node:crypto';
import { Mailbox, startWithOwner } from '@waybill/testing';
import { afterAll, beforeAll } from 'vitest';

/** An address of one test's own, so that tests can share a mailbox. */
export const newAddress = (name = 'someone') => `${name}-${randomUUID().slice(0, 8)}@example.org`;

/** One product and one mail server for a whole `describe`. `replies` holds what the server says to a recipient. */
export function sharedMailProduct(mode, env = {}) {
  const product = { replies: new Map() };
  beforeAll(async () => {
    product.mailbox = await Mailbox.start();
    product.mailbox.objection = (stage, who) =>
      stage === 'sender'
        ? who !== 'forms@example.com' && '553 5.7.1 Not your address'
        : stage === 'recipient' && product.replies.get(who);
    product.instance = await startWithOwner(mode, { ...product.mailbox.env, ...env });
    product.admin = await product.instance.signIn();
  });
  afterAll(async () => {
    await product.instance?.dispose();
    await product.mailbox?.stop();
  });
  return product;
}

/** A new form with one email destination, and short ways to look at it. */
export async function formWithEmail(admin, config, form = {}) {
  const contact = newAddress('contact');
  const formId = await admin.createForm({ notificationEmail: contact, ...form });
  const { id } = await admin.post(`/forms/${formId}/destinations`, { kind: 'email', config });
  const rows = async () => (await admin.activity(formId)).recent;
  return {
    id,
    formId,
    contact,
    rows,
    submit: (answers = undefined) => admin.submit(formId, answers && { answers }),
    latest: async () => admin.get(`/deliveries/${(await rows())[0].id}`),
  };
}
