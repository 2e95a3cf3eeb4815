import { execFile } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromium, expect as expectPage } from '@playwright/test';
import { Child, freePort, scratchFolder } from '@waybill/testing';
import { afterAll, beforeAll, describe, expect, inject, it } from 'vitest';
import { findPrograms } from '../../tools/testing/src/programs.js';
import { sharedProduct } from '../http/product.fixture';

const shows = (page, text) => expectPage(page.getByText(text)).toBeVisible({ timeout: 45_000 });

const EXAMPLES = {
  react: {
    page: 'page.tsx',
    key: 'message',
    async answer(page) {
      await page.getByRole('button', { name: 'Submit' }).click();
      await expectPage(page.getByLabel('Idea')).toBeFocused();
      await page.getByLabel('Problem').check();
      await page.getByLabel('Message').fill('Exports are slow');
      await page.getByRole('button', { name: 'Submit' }).click();
      await shows(page, 'Thank you');
    },
    received: 'user@example.com sent: Problem, Exports are slow',
  },
  vue: {
    page: 'UpgradeRequest.vue',
    key: 'seats',
    async answer(page) {
      for (const reply of ['We will be in touch', 'You have already answered']) {
        await page.reload();
        await page.getByLabel('Company').fill('Example Ltd');
        await page.getByLabel('Seats').fill('120');
        await page.getByRole('button', { name: 'Next' }).click();
        await page.getByLabel('We need single sign-on').check();
        await page.getByRole('button', { name: 'Submit' }).click();
        await shows(page, reply);
      }
    },
    received: 'user@example.com sent: Example Ltd, 120 seats',
  },
};

const product = sharedProduct('embedded');
let browser;
beforeAll(async () => {
  const programs = findPrograms();
  browser = await chromium.launch({ executablePath: programs.headlessShell ?? programs.chromium });
});
afterAll(() => browser?.close());

it("has the React example's files in the manual, as they are", () => {
  const manual = readFileSync('docs/sdk.md', 'utf8');
  for (const file of ['tsconfig.json', '.env.example', 'form.ts', 'index.html', 'page.tsx', 'server.ts'])
    expect(manual).toContain(readFileSync(`examples/sdk/react/${file}`, 'utf8'));
});

describe.concurrent.each(Object.entries(EXAMPLES))('the %s example, on the packed SDK', (name, example) => {
  const folder = scratchFolder();
  const inFolder = (file) => join(folder.path, file);
  // Without what `npm run` has told this process about the repository.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([key]) => !/^(npm_|NODE_ENV$)/.test(key)),
  );
  const run = async (command, ...args) =>
    (await promisify(execFile)(command, args, { cwd: folder.path, env })).stdout;

  beforeAll(async () => {
    cpSync(`examples/sdk/${name}`, folder.path, { recursive: true });
    const tarballs = [inject('sdkTarball'), inject('waybillTarball')];
    await run('npm', 'install', '--prefer-offline', '--ignore-scripts', '--no-audit', ...tarballs);
  });
  afterAll(folder.remove);

  it('is pushed, answered with its own inputs, and verified at its backend', async ({
    expect,
    onTestFinished,
  }) => {
    const { instance, admin } = product;
    const port = await freePort();
    const given = {
      WAYBILL_TOKEN: (await admin.post('/tokens', { name, scopes: ['read', 'forms'] })).token,
      WAYBILL_IDENTITY_KEY: (await admin.post('/identity-keys', {})).secret,
      HOOK_SECRET: `a secret of the ${name} example`,
    };
    const settings = readFileSync(inFolder('.env.example'), 'utf8')
      .replaceAll('http://127.0.0.1:3000', instance.url)
      .replace(':4000', `:${port}`)
      .replace(/^(\w+)=$/gm, (_, variable) => `${variable}=${given[variable]}`);
    writeFileSync(inFolder('.env'), settings);

    await run('node_modules/.bin/waybill', 'push', 'form.ts');
    const server = new Child('node_modules/.bin/tsx', ['--env-file=.env', 'server.ts'], {
      cwd: folder.path,
      env: { ...env, PORT: String(port) },
    });
    onTestFinished(() => server.stop());
    await server.untilItPrints(/Open http/);
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${port}`);
    await example.answer(page);

    await expect.poll(() => server.output).toContain(example.received);
    const unsigned = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{}' };
    expect((await fetch(`http://127.0.0.1:${port}/hook`, unsigned)).status).toBe(401);
  });

  it('passes the type check, but for a misspelt key in a copy of its page and of its receiver', async () => {
    const files = [example.page, 'server.ts'];
    for (const file of files) {
      const text = readFileSync(inFolder(file), 'utf8');
      writeFileSync(
        inFolder(`misspelt-${file}`),
        text.replace(new RegExp(`(?<=field\\('|data\\.)${example.key}`), '$&x'),
      );
    }
    const { stdout } = await run('npm', 'run', 'typecheck').catch((error) => error);
    const errors = [...stdout.matchAll(/^(.+?)\(\d+,\d+\): error (.*)/gm)];
    expect(errors.map(([, file]) => file).sort()).toEqual(files.map((file) => `misspelt-${file}`).sort());
    for (const [, , message] of errors) expect(message).toContain(`${example.key}x`);
  });

  // Once is enough. The dot hides its file from the example's own type check.
  if (name === 'react')
    it('lets a library export what it gives, and names the mistakes in a form', async () => {
      const form = (field) =>
        `defineForm({ slug: 'a', name: 'A', definition: { steps: [{ fields: [{ key: 'email', type: 'email', label: 'Email', ${field} }] }] } })`;
      writeFileSync(
        inFolder('.library.mts'),
        `import { defineForm } from '@waybill/sdk';
      import { useForm } from '@waybill/sdk/${name}';
      import { createClient, signIdentity, verifyWebhook } from '@waybill/sdk/server';
      export const form = ${form('')};
      export const client = createClient({ server: '', token: '' });
      export const csv = client.file('/api/v1/forms/{id}/submissions.csv', { path: { id: '' } });
      export const event = verifyWebhook<typeof form>({ body: '', headers: {}, secret: '' });
      export const sign = (email?: string) => signIdentity({ id: 1, email }, { key: '' });
      export const use = (email?: string) => useForm<typeof form>({ server: '', form: '', initial: undefined, prefill: { email } });
      ${form('requierd: true')};
      ${form("showIf: { type: 'answer', key: 'emial', operator: 'answered' }")};`,
      );
      const flags =
        '--ignoreConfig --noEmit --declaration --strict --exactOptionalPropertyTypes --skipLibCheck --module nodenext';
      const { stdout } = await run('node_modules/.bin/tsc', ...flags.split(' '), '.library.mts').catch(
        (error) => error,
      );
      expect(stdout.match(/error .*/g)).toEqual([
        expect.stringContaining('There is no setting named requierd'),
        expect.stringMatching(/"emial".*"email"/),
      ]);
    });

  it('loads each entry in Node, where there is no window, also with require', async () => {
    const entries = ['', `/${name}`, '/server'].map((entry) => `typeof require('@waybill/sdk${entry}')`);
    const loaded = await run('node', '--print', `[${entries}].join()`);
    expect(loaded).toBe('object,object,object\n');
  });
});
