import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, ProductProcess, scratchFolder } from '@waybill/testing';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { sharedProduct, startReceiver } from './product.fixture';
import { formFile, tokenClient, webhookTo } from './pushes.fixture';

describe('waybill push, diff and pull', () => {
  const product = sharedProduct('embedded', { WAYBILL_SHUTDOWN_SECONDS: '0' });
  const folder = scratchFolder();
  const save = (name, content) => writeFileSync(join(folder.path, name), content);
  const json = (file) => JSON.stringify(file, null, 2);
  beforeAll(async () => {
    const { token } = await tokenClient(product.admin, ['read', 'forms']);
    save('.env', `WAYBILL_URL=${product.admin.url}/api/v1/\nWAYBILL_TOKEN=${token}\nKEY=hush-hush\n`);
    save('plain.json', json(formFile()));
  });
  afterAll(() => folder.remove());

  async function waybill(line, env = {}) {
    const command = new ProductProcess(line.split(' '), env, folder.path);
    return { status: await command.exited, output: command.output };
  }

  it('pushes a module and a file that PowerShell saved, and finds no drift in what it pulls', async () => {
    const lead = formFile({
      destinations: [webhookTo('CRM', undefined, { config: { headers: { 'x-key': '${KEY}' } } })],
    });
    save('lead.ts', `const form: object = ${json(lead)};\nexport default form;\n`);
    save('other.json', Buffer.from(`\ufeff${json(formFile()).replaceAll('\n', '\r\n')}`, 'utf16le'));
    expect(await waybill('diff other.json')).toEqual({
      status: 1,
      output: expect.stringContaining('is created'),
    });

    const { status, output } = await waybill('push lead.ts other.json');
    expect([status, output]).toEqual([
      0,
      expect.stringMatching(/\/f\/demo-.*shown only this once: whsec_.*other.json/s),
    ]);
    expect(output).not.toContain('hush');
    expect((await waybill(`pull ${lead.slug} --out pulled.json`)).status).toBe(0);
    expect(JSON.parse(readFileSync(join(folder.path, 'pulled.json'), 'utf8'))).toMatchObject(lead);
    expect(await waybill('diff pulled.json other.json')).toMatchObject({ status: 0 });
  });

  it('pushes no file while any has a mistake, and quotes no variable', async () => {
    const good = formFile();
    save('good.json', json(good));
    save('twin.cjs', `module.exports = ${json(good)};`);
    save('bad.json', json(formFile({ allowedOrigins: ['${KEY}'] })));
    const [bad, twin] = await Promise.all([
      waybill('push good.json bad.json'),
      waybill('push good.json twin.cjs'),
    ]);
    expect(bad).toEqual({
      status: 2,
      output: expect.stringContaining('bad.json: allowedOrigins: "${KEY}" is not'),
    });
    expect(twin).toEqual({
      status: 2,
      output: expect.stringContaining('good.json and twin.cjs both have the slug'),
    });
    expect((await product.admin.get(`/forms?slug=${good.slug}`)).items).toEqual([]);
  });

  it('names what is wrong with the address, the token or the command, and exits with 2', async () => {
    const [page, moved] = [await startReceiver(), await startReceiver()];
    page.answer(200, '<p>Sign in</p>', { 'content-type': 'text/html' });
    moved.answer(308, '', { location: `${page.url}/api/v1/forms/push` });
    const cases = [
      ['diff plain.json', { WAYBILL_URL: `127.0.0.1:${await freePort()}` }, 'the connection was refused'],
      ['diff plain.json', { WAYBILL_URL: page.url }, 'a web page'],
      ['diff plain.json', { WAYBILL_URL: moved.url }, `redirects to ${page.url}.`],
      ['pull demo', { WAYBILL_TOKEN: 'wrong' }, 'does not accept WAYBILL_TOKEN'],
      ['diff', {}, 'missing required argument'],
    ];
    expect(await Promise.all(cases.map(([line, env]) => waybill(line, env)))).toEqual(
      cases.map(([, , words]) => ({ status: 2, output: expect.stringContaining(words) })),
    );
    expect(page.requests).toHaveLength(1);
  });
});
