import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Instance, MODES, scratchFolder } from '@waybill/testing';
import { afterAll, beforeAll, expect, inject, it, onTestFinished } from 'vitest';
import { version } from '../../package.json';
import { formWithWebhook } from '../http/product.fixture';

const folder = scratchFolder();
const installed = join(folder.path, 'node_modules/waybill');
const command = join(folder.path, 'node_modules/.bin/waybill');
const waybill = (args) => execFileSync(command, args, { cwd: folder.path, stdio: 'pipe' }).toString();

beforeAll(() => {
  const npm = (...args) => execFileSync('npm', [...args, '--loglevel=error'], { stdio: 'pipe' });
  writeFileSync(join(folder.path, 'package.json'), '{}');
  npm('install', '--prefix', folder.path, '--prefer-offline', '--ignore-scripts', inject('waybillTarball'));
});
afterAll(folder.remove);

it('holds the build and the manual, and no source, tests or data', () => {
  const entries = readdirSync(installed).filter((name) => name !== 'node_modules');
  expect(entries.sort()).toEqual(['LICENSE', 'README.md', 'apps', 'dist', 'docs', 'package.json']);
  expect(readdirSync(join(installed, 'apps/cli'))).toEqual(['bin']);
});

it('installs only what it cannot bundle, and carries the licences of the rest', () => {
  expect(readdirSync(join(folder.path, 'node_modules'))).not.toContain('fastify');
  expect(readFileSync(join(installed, 'dist/cli/licences.md'), 'utf8')).toMatch(/^## fastify - .*\(MIT\)$/m);
});

it('answers --help and --version on every command', () => {
  const commands = [
    ...waybill(['--help'])
      .split('Commands:')[1]
      .matchAll(/^ {2}([a-z-]+)/gm),
  ].map(([, name]) => name);
  expect(commands).toEqual(expect.arrayContaining(['serve', 'api', 'worker', 'backup', 'restore']));
  for (const name of commands.filter((each) => each !== 'help')) {
    expect(waybill([name, '--help'])).toContain(`Usage: waybill ${name}`);
    expect(waybill([name, '--version'])).toBe(`${version}\n`);
  }
});

it.for(MODES)('serves the admin and the widget, delivers a submission, and backs it up, %s', async (mode) => {
  const instance = Object.assign(await Instance.prepare(mode), { command });
  onTestFinished(() => instance.dispose());
  await instance.startProcesses();
  const { url } = instance;
  const { formId, receiver, submit } = await formWithWebhook(await instance.signIn());

  await submit();
  await expect.poll(() => receiver.bodies).toMatchObject([{ data: { email: 'ada@example.com' } }]);

  const page = async (path) => (await fetch(`${url}${path}`)).text();
  const [script] = /\/assets\/[^"]+\.js/.exec(await page('/'));
  expect((await fetch(`${url}${script}`)).headers.get('content-type')).toContain('javascript');
  expect(await page('/api/docs')).toContain('API reference');
  expect(JSON.parse(await page('/api/openapi.json')).openapi).toBe('3.1.0');
  expect(await page('/embed.js')).toContain('waybill-form');
  expect(await page(`/f/${formId}`)).toContain('<waybill-form');
  const backup = instance.run(['backup', 'waybill.jsonl.gz']);
  expect([await backup.exited, backup.output]).toEqual([0, expect.stringContaining('1 submission')]);
});
