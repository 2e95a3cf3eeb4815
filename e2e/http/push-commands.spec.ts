import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ProductProcess, scratchFolder } from '@waybill/testing';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { sharedProduct } from './product.fixture';
import { formFile, tokenClient, webhookTo } from './pushes.fixture';

describe('waybill push, diff and pull', () => {
  const product = sharedProduct('embedded', { WAYBILL_SHUTDOWN_SECONDS: '0' });
  const folder = scratchFolder();
  const save = (name, content) => writeFileSync(join(folder.path, name), content);
  const json = (file) => JSON.stringify(file, null, 2);
  beforeAll(async () => {
    const { token } = await tokenClient(product.admin, ['read', 'forms']);
    save('.env', `WAYBILL_URL=${product.admin.url}/api/v1/\nWAYBILL_TOKEN=${token}\nKEY=hush-hush\n`);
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
    save('tsconfig.json', json({ compilerOptions: { paths: { '@/*': ['./*'] } } }));
    save('base.ts', `export const form: object = ${json(lead)};`);
    save('lead.ts', "export { form as default } from '@/base';");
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
    save('tsconfig.json', json({ extends: './not-built-yet.json' }));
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

  it('exits with 2 for a wrong token or a mistyped command, since 1 means drift', async () => {
    expect(await Promise.all([waybill('pull demo', { WAYBILL_TOKEN: 'wrong' }), waybill('diff')])).toEqual([
      { status: 2, output: expect.stringContaining('does not accept WAYBILL_TOKEN') },
      { status: 2, output: expect.stringContaining('missing required argument') },
    ]);
  });
});
