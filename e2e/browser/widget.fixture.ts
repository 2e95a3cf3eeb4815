import { expect } from '@playwright/test';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { AXE } from './accessibility.fixture';
import { test as base } from './product.fixture';

export { expect };

export const SUBMISSIONS = '**/public/v1/forms/*/submissions';
export const EMAIL = { key: 'email', type: 'email', label: 'Work email', required: true };
export const NOTES = { key: 'notes', type: 'textarea', label: 'Notes' };
export const ONE_STEP = { steps: [{ fields: [EMAIL] }] };
export const TWO_STEPS = { steps: [{ partialSubmit: true, fields: [EMAIL] }, { fields: [NOTES] }] };

export const EVERY_TYPE = {
  title: 'Request a demo',
  steps: [
    {
      title: 'About you',
      fields: [
        EMAIL,
        { key: 'intro', type: 'text_block', label: 'Read <b>this</b> at https://example.com/about.' },
        { key: 'name', type: 'text', label: 'Name', description: 'x'.repeat(200), placeholder: 'Ada' },
        NOTES,
        { key: 'phone', type: 'phone', label: 'Phone' },
        { key: 'site', type: 'url', label: 'Website' },
        { key: 'budget', type: 'number', label: 'Budget' },
        { key: 'start', type: 'date', label: 'Start' },
        { key: 'plan', type: 'single_choice', label: 'Plan', options: ['Solo', 'Team'] },
        {
          key: 'tools',
          type: 'multiple_choice',
          label: 'Tools',
          options: ['Notion', 'Slack'],
          required: true,
        },
        { key: 'region', type: 'dropdown', label: 'Region', options: ['North', 'West'] },
        { key: 'urgency', type: 'rating', label: 'Urgency', min: 0, max: 10, required: true },
        { key: 'terms', type: 'consent', label: 'I agree', required: true },
        { key: 'source', type: 'hidden', label: 'Source', defaultValue: 'site' },
      ],
    },
  ],
};

export const test = base.extend({
  forms: ({ admin }, use) =>
    use({
      publish: (definition) => admin.createForm(definition),
      change: (id, changes) => admin.patch(`/forms/${id}`, changes),
      republish: async (id, definition) => {
        await admin.request('PUT', `/forms/${id}/draft`, { definition, editCount: 0 });
        await admin.post(`/forms/${id}/publish`, {});
      },
      /** Newest first. */
      responses: async (id) => (await admin.get(`/forms/${id}/submissions`)).items,
    }),

  /** Serves a customer's page on another origin, under a policy that allows nothing inline. Gives its address. */
  site: async ({ waybill }, use) => {
    const files = {};
    const server = createServer((request, response) => {
      const path = request.url.split('?')[0];
      response.setHeader(
        'content-security-policy',
        `default-src 'self' ${waybill.url}; require-trusted-types-for 'script'`,
      );
      response.setHeader('content-type', `text/${path === '/site.css' ? 'css' : 'html'}; charset=utf-8`);
      response.end(files[path] ?? '');
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');

    await use((body, { css = '', query = '', module = false, policy = '' } = {}) => {
      files['/site.css'] = css;
      files['/'] = `<!doctype html><html lang="en"><title>Customer</title>
        ${policy && `<meta http-equiv="content-security-policy" content="${policy}">`}
        <meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/site.css">
        <main><h1>Customer</h1>${body}</main><script ${module ? 'type="module"' : ''} src="${waybill.url}/embed.js"></script>`;
      return `http://127.0.0.1:${server.address().port}/${query}`;
    });
    server.close().closeAllConnections();
  },

  /** Opens such a page. */
  visit: async ({ site, page }, use) => {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
    );
    await use((body, options) => page.goto(site(body, options)));
    expect(faults).toEqual([]);
  },

  /** Publishes a form and opens a page that embeds it. Gives the form's id. */
  embed: ({ forms, visit }, use) =>
    use(async (definition, { attributes = '', ...options } = {}) => {
      const id = await forms.publish(definition);
      await visit(`<waybill-form form="${id}" ${attributes}></waybill-form>`, options);
      return id;
    }),
});

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const thanks = (scope) => scope.getByRole('heading', { name: 'Thank you' });
export const emailBox = (scope) => scope.getByLabel(EMAIL.label);

/** Answers the first question and presses Enter. */
export async function enterEmail(scope, address = 'ada@example.com') {
  await emailBox(scope).fill(address);
  await emailBox(scope).press('Enter');
}

/** The bodies of the submissions that the page sends from now on. */
export function watchSubmissions(page) {
  const bodies = [];
  page.on('request', (request) => {
    if (request.method() === 'POST' && !request.url().endsWith('/visits'))
      bodies.push(request.postDataJSON());
  });
  return bodies;
}

export async function accessibilityFindings(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, rules: { 'target-size': { enabled: true } } }),
  );
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`);
}
