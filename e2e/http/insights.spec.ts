import { randomUUID } from 'node:crypto';
import { MODES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { newAddress, sharedMailProduct } from './mail.fixture';
import { formWithWebhook } from './product.fixture';
import { newWorkspace } from './team.fixture';

const PHONE =
  'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 Mobile Safari/537.36';
const CRAWLER = `${PHONE} (compatible; Googlebot/2.1; +http://www.google.com/bot.html)`;
const text = (key) => ({ key, type: 'text', label: key });

describe.each(MODES)('insights, %s', (mode) => {
  const product = sharedMailProduct(mode);
  const read = (id, query = '') => product.admin.get(`/forms/${id}/insights?${query}`);
  const fromBrowser = (path, body, headers) =>
    fetch(`${product.admin.url}${path}`, {
      method: 'POST',
      body,
      headers: { 'user-agent': PHONE, ...headers },
    });
  const visit = async (id, count, headers) =>
    (await fromBrowser(`/public/v1/forms/${id}/visits`, JSON.stringify(count), headers)).status;

  it('counts visits by campaign and device, and rates only the completions that they led to', async () => {
    const { admin } = product;
    const id = await admin.createForm();
    for (const campaign of [' spring ', 'spring', undefined, undefined])
      expect(await visit(id, { event: 'view', campaign })).toBe(204);
    await visit(id, { event: 'start', campaign: 'spring' });
    const answers = { email: 'ada@example.com' };
    const sent = {
      sessionId: randomUUID(),
      phase: 'complete',
      answers,
      attribution: {},
      utm: { utm_campaign: 'spring' },
    };
    await fromBrowser(`/public/v1/forms/${id}/submissions`, JSON.stringify(sent));
    await fromBrowser(`/f/${id}`, new URLSearchParams(answers));
    await admin.submit(id);
    await admin.submit(id, { honeypot: 'bot' });

    expect((await admin.get(`/forms/${id}`)).recentResponses).toMatchObject({ count: 3, counting: false });
    expect(await read(id)).toMatchObject({
      views: 4,
      starts: 1,
      completions: 3,
      visitCompletions: 1,
      completionRate: 0.25,
    });
    expect(await read(id, 'campaign=spring&device=phone')).toMatchObject({
      views: 2,
      completions: 1,
      completionRate: 0.5,
    });
    expect((await read(id)).devices).toMatchObject([
      { value: 'phone', completions: 2 },
      { value: '(none)', completions: 1 },
    ]);
    expect(await read(id, 'to=2020-01-01')).toMatchObject({ views: 0, completionRate: null, days: [] });
  });

  it('counts nothing for a crawler, another site, a test, or a form that is closed or does not count', async () => {
    const { admin } = product;
    const { formId: id, webhook } = await formWithWebhook(admin);
    await admin.post(`/destinations/${webhook.id}/test`);
    await admin.patch(`/forms/${id}`, { allowedOrigins: ['https://acme.example'] });
    const view = (headers) => visit(id, { event: 'view' }, headers);
    expect([await view({ 'user-agent': CRAWLER }), await view({ origin: 'https://copy.example' })]).toEqual([
      204, 204,
    ]);
    await admin.patch(`/forms/${id}`, { countVisits: false });
    expect(await view()).toBe(204);
    await admin.patch(`/forms/${id}`, { countVisits: true, closed: true });
    expect(await view()).toBe(410);
    expect((await read(id)).days).toEqual([]);
  });

  it('counts a visit and its response in the language that was shown', async () => {
    const { admin } = product;
    const id = await admin.createForm({ translations: { de: {} } });
    for (const language of ['de-AT', 'ja']) await visit(id, { event: 'view', language });
    const submissionId = await admin.submit(id, { language: 'de' });
    await admin.submit(id, { phase: 'partial' });
    expect((await read(id)).languages).toMatchObject([
      { value: 'de', views: 1, completions: 1 },
      { value: 'en', views: 1, responses: 1 },
    ]);
    expect((await admin.get(`/forms/${id}/submissions?language=de`)).items).toMatchObject([
      { id: submissionId },
    ]);
  });

  it('names what is wrong with a count or a filter', async () => {
    const { admin } = product;
    const id = await admin.createForm();
    for (const count of [
      {},
      { event: 'step' },
      { event: 'step', step: 2 },
      { event: 'view', formVersion: 2 },
    ])
      expect(await visit(id, count)).toBe(400);
    expect(await visit(id, { event: 'view', campaign: `\0\ud800${'é'.repeat(5000)}` })).toBe(204);
    expect((await read(id)).campaigns).toMatchObject([{ views: 1 }]);
    for (const [path, field] of [
      ['insights?from=2031-02-02&to=2031-02-01', 'to'],
      ['insights?device=watch', 'device'],
      ['insights?language=%00', 'language'],
      ['submissions?answer=Pro', 'question'],
      ['submissions?question=plan', 'answer'],
      ['submissions.csv?question=seats&atLeast=many', 'atLeast'],
      ['submissions?question=seats&atLeast=5&below=', 'below'],
    ]) {
      const { status, body } = await admin.request('GET', `/forms/${id}/${path}`);
      expect([status, JSON.stringify(body.errors)], path).toEqual([400, expect.stringContaining(field)]);
    }
  });

  it('follows a step through a publish that moves it, and tells a new one apart', async () => {
    const { admin } = product;
    const id = await admin.createForm({ steps: [{ fields: [text('a')] }, { fields: [text('b')] }] });
    for (const count of [{ event: 'start' }, { event: 'start' }, { event: 'step', step: 1 }])
      await visit(id, count);
    const steps = [
      { title: '**New**', fields: [text('c')] },
      { fields: [text('a')] },
      { fields: [text('d'), text('b')] },
    ];
    const { editCount } = await admin.get(`/forms/${id}/draft`);
    await admin.request('PUT', `/forms/${id}/draft`, { definition: { steps }, editCount });
    await admin.post(`/forms/${id}/publish`);
    for (const count of [
      { event: 'start' },
      { event: 'step', step: 0 },
      { event: 'step', step: 1, formVersion: 1 },
    ])
      await visit(id, count);
    expect((await read(id)).steps).toMatchObject([
      { title: 'New', reached: 1, starts: 1 },
      { title: 'a', reached: 0, starts: 3 },
      { title: 'd', reached: 2, starts: 3 },
    ]);
  });

  it('works out an NPS, and exports the responses behind it', async () => {
    const { admin } = product;
    const id = await admin.createForm({
      steps: [{ fields: [{ key: 'nps', type: 'rating', label: 'NPS', min: 0, max: 10 }] }],
    });
    for (const nps of [0, 6, 7, 8, 9, 9, 10, 10]) await admin.submit(id, { answers: { nps } });
    expect((await read(id)).questions).toMatchObject([
      { answered: 8, average: 7.375, nps: { score: 25, promoters: 4, passives: 2, detractors: 2 } },
    ]);
    const rows = async (query) =>
      (await admin.get(`/forms/${id}/submissions.csv?question=nps&${query}`)).trim().split('\n').length - 1;
    expect([await rows('atLeast=9'), await rows('answer=0'), await rows('below=7')]).toEqual([4, 1, 2]);
  });

  it('calls “Other” what the form calls it, and lists no destination that takes no complete response', async () => {
    const { admin } = product;
    const source = {
      ...text('source'),
      type: 'dropdown',
      options: ['Other'],
      other: true,
      otherLabel: 'Elsewhere',
    };
    const id = await admin.createForm({
      steps: [{ partialSubmit: true, fields: [source] }, { fields: [text('note')] }],
    });
    for (const settings of [
      { abandoned: { afterMinutes: 60, only: true } },
      { config: { triggerOn: ['partial'] } },
    ])
      await admin.addWebhook(id, admin.url, settings);
    await admin.submit(id, { answers: { source: 'A podcast' } });
    const values = [
      { label: 'Other', count: 0 },
      { label: 'Elsewhere', value: null, count: 1 },
    ];
    expect(await read(id)).toMatchObject({ destinations: [], questions: [{ values }] });
  });

  it('takes a notice for a delivery, but not a confirmation', async () => {
    const { admin } = product;
    const id = await admin.createForm();
    const deliveredAfter = async (config, rows) => {
      await admin.post(`/forms/${id}/destinations`, { kind: 'email', config });
      await admin.submit(id, { answers: { email: newAddress() } });
      const delivered = async () =>
        (await admin.activity(id)).recent.filter(({ status }) => status === 'delivered');
      await expect.poll(delivered).toHaveLength(rows);
      return (await read(id)).delivered;
    };
    expect(await deliveredAfter({ type: 'confirmation', toField: 'email' }, 1)).toBe(0);
    expect(await deliveredAfter({ type: 'notice', to: [newAddress()] }, 3)).toBe(1);
  });

  it("stores the visits that it holds when it stops, on the workspace's day", async () => {
    const team = await newWorkspace(product.admin);
    const timeZone = new Date().getUTCHours() < 10 ? 'Pacific/Pago_Pago' : 'Pacific/Kiritimati';
    await team.patch('/workspace', { timeZone });
    const id = await team.createForm();
    await visit(id, { event: 'view' });
    const day = new Date().toLocaleDateString('sv', { timeZone });
    await product.instance.restart();
    expect(await team.get(`/forms/${id}/insights`)).toMatchObject({ timeZone, days: [{ day, views: 1 }] });
  });
});
