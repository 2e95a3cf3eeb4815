import { describe, expect, it } from 'vitest';
import { sharedApi } from './shared-api.fixture';
import { newWorkspace } from './team.fixture';

const DEFINITION = {
  title: 'Größe & 規模 🙂',
  steps: [
    {
      fields: [
        { key: 'plan', type: 'dropdown', label: 'Plan', options: [{ value: 'a', label: 'Café', points: 2 }] },
      ],
    },
  ],
  outcomes: [{ id: 'hot', name: 'Hot', when: { type: 'score', operator: 'at_least', value: 2 } }],
};
const FILE = {
  format: 'waybill-form',
  formatVersion: 1,
  name: 'Démo',
  allowedOrigins: ['https://example.com'],
  definition: DEFINITION,
};
const TEXT = JSON.stringify(FILE, null, 2);

describe('a form as a file', () => {
  const product = sharedApi('embedded');
  const exported = (id, { url, headers } = product.admin) =>
    fetch(`${url}/api/v1/forms/${id}/export`, { headers });
  async function imported(body, { url, headers } = product.admin) {
    const reply = await fetch(`${url}/api/v1/forms/import`, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
      body,
    });
    return reply.json();
  }

  it('holds no secret or address, and gives the same form in another workspace', async () => {
    const { admin } = product;
    const id = await admin.createForm({
      ...DEFINITION,
      name: 'Démo',
      allowedOrigins: ['example.com'],
      notificationEmail: 'ops@example.com',
    });
    await admin.addWebhook(id, 'http://127.0.0.1/secret-path');
    const reply = await exported(id);
    const text = await reply.text();
    expect(reply.headers.get('content-disposition')).toBe('attachment; filename="demo-form.json"');
    expect(JSON.parse(text)).toEqual(FILE);

    const elsewhere = await newWorkspace(admin);
    const copy = await imported(text, elsewhere);
    expect(copy).toMatchObject({ published: false, destinationCount: 0, notificationEmail: null, notes: [] });
    expect(await (await exported(copy.id, elsewhere)).text()).toBe(text);
  });

  it('carries the backend that a form moved from, but not who may open its files', async () => {
    const id = await product.admin.createForm({ movedFrom: 'netlify', fileLinks: 'anyone' });
    const copy = await imported(await (await exported(id)).text());
    expect(copy).toMatchObject({ movedFrom: 'netlify', fileLinks: 'members' });
  });

  it('may be a Typeform definition, which can then be published and answered', async () => {
    const typeform = {
      title: 'Café',
      fields: [
        {
          ref: 'member',
          title: 'Member?',
          type: 'yes_no',
          validations: { required: true },
          attachment: { type: 'image', href: 'https://example.com/a.png' },
        },
        { ref: 'why', title: 'Why not?', type: 'long_text', validations: { required: true } },
      ],
      thankyou_screens: [
        { ref: 'thanks', title: 'Thanks' },
        { ref: 'back', title: 'Welcome back' },
      ],
      logic: [
        {
          type: 'field',
          ref: 'member',
          actions: [
            {
              action: 'jump',
              details: { to: { type: 'thankyou', value: 'back' } },
              condition: {
                op: 'is',
                vars: [
                  { type: 'field', value: 'member' },
                  { type: 'constant', value: true },
                ],
              },
            },
          ],
        },
      ],
    };
    const form = await imported(Buffer.from(`\uFEFF${JSON.stringify(typeform, null, 2)}`, 'utf16le'));
    expect(form).toMatchObject({
      name: 'Café',
      published: false,
      notes: [{ kind: 'left_out', about: ['Member?'] }],
    });
    await product.admin.request('POST', `/forms/${form.id}/publish`, { editCount: 0 });
    await product.admin.submit(form.id, { answers: { member: 'Yes' } });
    const { items } = await product.admin.get(`/forms/${form.id}/submissions`);
    expect(items).toMatchObject([{ answers: { member: 'Yes' }, outcome: 'Welcome back' }]);
  });

  const options = Array.from({ length: 1000 }, (_, n) => ({ value: `${n}`, label: `${n}` }));
  it.each([
    ['an unfinished draft', [{ fields: [] }]],
    [
      'a draft that would pass 1 MB if indented',
      [
        {
          fields: Array.from({ length: 20 }, (_, n) => ({
            key: `k${n}`,
            type: 'dropdown',
            label: 'K',
            options,
          })),
        },
      ],
    ],
  ])('carries %s', async (_, steps) => {
    const id = await product.admin.createForm();
    await product.admin.request('PUT', `/forms/${id}/draft`, { definition: { steps }, editCount: 0 });
    expect((await imported(await (await exported(id)).text())).definition).toEqual({ steps });
  });

  it.each([
    ['a byte order mark and CRLF', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
    ['UTF-16LE', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16()],
  ])('is read when saved with %s', async (_, body) => {
    const { name, definition } = await imported(body);
    expect([name, definition]).toEqual([FILE.name, DEFINITION]);
  });

  it.each([
    ['nothing', '', 'is empty'],
    ['Windows-1252', Buffer.from(TEXT, 'latin1'), 'not UTF-8'],
    ['a missing comma', TEXT.replace('1,', '1'), /not valid JSON: .* on line 4/],
    ['a cut file', TEXT.slice(0, 200), 'not valid JSON'],
    ['other JSON', '[]', 'not an exported form'],
    ['a later format', JSON.stringify({ ...FILE, formatVersion: 2 }), 'newer Waybill'],
    [
      'a misspelt setting',
      TEXT.replace('"points"', '"pionts"'),
      'definition.steps.0.fields.0.options.0.pionts',
    ],
    ['an unknown type', TEXT.replace('dropdown', 'upload'), 'definition.steps.0.fields.0.type'],
    ['over 1 MB', TEXT + ' '.repeat(2 ** 20), '1 MB'],
  ])('names the cause when given %s, and stores nothing', async (_, body, cause) => {
    const before = await product.admin.get('/forms');
    expect((await imported(body)).detail).toMatch(cause);
    expect(await product.admin.get('/forms')).toEqual(before);
  });
});
