import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { MODES } from '@waybill/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { times } from './intake.fixture';
import { sharedApi } from './shared-api.fixture';
import { submissionsOf } from './submissions.fixture';

const answers = Object.fromEntries(Array.from({ length: 10 }, (_, i) => [`essay${i}`, 'x'.repeat(99_000)]));
const large = () => ({
  sessionId: randomUUID(),
  phase: 'complete',
  answers: { email: 'ada@example.com', ...answers },
});

describe('large requests', () => {
  const product = sharedApi('embedded');

  function upload(formId, headers = {}) {
    const url = `${product.instance.url}/public/v1/forms/${formId}/submissions`;
    const started = request(url, {
      method: 'POST',
      agent: false,
      headers: { 'content-type': 'application/json', ...headers },
    });
    onTestFinished(() => void started.destroy());
    return started.on('error', () => undefined);
  }

  it('are all stored when more come at once than there is room for', async () => {
    const { admin } = product;
    const formId = await admin.createForm();
    const ids = await times(20, () => admin.submit(formId, large()));
    expect(new Set(ids).size).toBe(20);
  });

  it('that stall make way for others, and are told to try again', async () => {
    const { admin } = product;
    const formId = await admin.createForm();
    const refusals = [];
    for (let i = 0; i < 30; i++) {
      const stalled = upload(formId, { 'content-length': 1_000_000 });
      stalled.on('response', (reply) => refusals.push([reply.statusCode, reply.headers['retry-after']]));
      stalled.write(' '.repeat(100_000));
    }
    await admin.submit(formId);
    await expect.poll(() => refusals.length).toBeGreaterThan(0);
    await admin.submit(formId, large());
    expect(refusals[0]).toEqual([503, '2']);
  });

  it('that are abandoned give their room back', async () => {
    const formId = await product.admin.createForm();
    for (let i = 0; i < 30; i++) {
      const abandoned = upload(formId, { 'content-length': 1_000_000 });
      await new Promise((written) => abandoned.write(' '.repeat(100_000), written));
      await product.admin.submit(formId);
      abandoned.destroy();
    }
    await times(3, () => product.admin.submit(formId, large()));
    expect((await product.admin.get(`/forms/${formId}/submissions/overview`)).count).toBe(33);
  });

  it.each([
    [1, 200],
    [2, 413],
  ])('in chunks, of %d MB, get %d', async (copies, status) => {
    const chunked = upload(await product.admin.createForm());
    for (let i = 0; i < copies; i++) chunked.write(JSON.stringify(large()));
    const [reply] = await once(chunked.end(), 'response');
    expect(reply.statusCode, await text(reply)).toBe(status);
  });

  it('for a form of over a megabyte once stored publish it', async () => {
    const options = Array.from({ length: 1000 }, (_, i) => String(i).padEnd(100, '.'));
    const fields = Array.from({ length: 6 }, (_, i) => ({
      key: `q${i}`,
      type: 'dropdown',
      label: 'Q',
      options,
    }));
    const form = await product.admin.post('/forms', { name: 'Large', steps: [{ fields }] });
    expect(form).toMatchObject({ version: 1, published: true, unpublishedChanges: false });
  });

  it('for a form with many options are checked as any other', async () => {
    const { admin } = product;
    const options = Array.from({ length: 1000 }, (_, i) => ` Option ${i} `);
    const fields = Array.from({ length: 8 }, (_, i) => ({
      key: `q${i}`,
      type: 'dropdown',
      label: 'Which?',
      options,
    }));
    const formId = await admin.createForm({ steps: [{ fields }] });
    const { definition } = await admin.get(`/forms/${formId}`);
    expect(definition.steps[0].fields[7].options[999]).toEqual({ value: 'Option 999', label: 'Option 999' });

    for (const [wrong, field] of [
      [options.with(999, 5), 'options.999'],
      [options.with(999, 'Option 0'), 'options.999.value'],
      [[...options, 'One more'], 'options'],
    ]) {
      const steps = [{ fields: fields.with(7, { ...fields[7], options: wrong }) }];
      const { body } = await admin.request('POST', '/forms', { name: 'Large', steps });
      expect(body.errors[0].field).toBe(`steps.0.fields.7.${field}`);
    }
  });
});

describe.each(MODES)('large responses, %s', (mode) => {
  const product = sharedApi(mode);

  it('stay in an export during which their partial answers are replaced', async () => {
    const { admin } = product;
    const formId = await admin.createForm();
    const oldest = {
      sessionId: randomUUID(),
      answers: { email: 'first@example.com', essay: 'x'.repeat(5000) },
    };
    await admin.submit(formId, { ...oldest, phase: 'partial' });
    // More than the sockets hold, so that the export waits for its reader before it reaches the oldest.
    await times(20, () => admin.submit(formId, large()));
    const reply = await submissionsOf(admin, formId).download();
    await admin.submit(formId, oldest);

    expect(await reply.text()).toContain('first@example.com');
  });

  it('give a column to an undeclared answer within their latest 2 MB', async () => {
    const { admin } = product;
    const formId = await admin.createForm();
    await admin.submit(formId, { answers: { email: 'ada@example.com', coupon: 'x'.repeat(50_000) } });
    await admin.submit(formId, large());

    const { columns } = await submissionsOf(admin, formId).overview();
    expect(columns.map(({ key }) => key)).toContain('coupon');
  });
});
