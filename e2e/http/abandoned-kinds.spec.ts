import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { KIND_DRIVERS } from '../drivers';
import { productWithProviders } from './providers.fixture';

const SAYS = {
  webhook: 'form.abandoned',
  request: '"abandoned"',
  slack: 'Abandoned response',
  hubspot: 'Abandoned response',
};

describe('an abandoned response at each kind of destination', () => {
  const product = productWithProviders('embedded');

  async function add(kind, context) {
    const target = await KIND_DRIVERS.find((driver) => driver.kind === kind).target(product, context);
    const { settings } = target;
    if (kind === 'request') settings.config.body.event = '{{ event }}';
    const formId = await product.admin.createForm();
    const asked = { kind, ...settings, abandoned: { afterMinutes: 5 } };
    return {
      target,
      formId,
      reply: await product.admin.request('POST', `/forms/${formId}/destinations`, asked),
    };
  }

  it.concurrent.for(Object.keys(SAYS))(
    '%s says what it is, and still gets the complete one',
    async (kind, context) => {
      const { admin, instance } = product;
      const { target, formId } = await add(kind, context);
      const sessionId = randomUUID();
      const id = await admin.submit(formId, { sessionId, phase: 'partial' });
      await instance.sql(`update idle_clocks set active_at = 0 where submission_id = '${id}'`);
      const said = () => target.arrived().map((text) => text.includes(SAYS[kind]));
      await context.expect.poll(said, { timeout: 15_000 }).toEqual([true]);
      await admin.submit(formId, { sessionId });
      await context.expect.poll(said).toEqual([true, false]);
    },
  );

  it.for(['sheets', 'notion'])('%s is refused the trigger', async (kind, context) => {
    expect((await add(kind, context)).reply.body.errors).toMatchObject([{ field: 'abandoned' }]);
  });
});
