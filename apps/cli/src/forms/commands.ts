// `push`, `diff` and `pull`. They need only the server's address and a token.
import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import type { FormSummary, Page, PulledForm, PushResult } from '@waybill/contracts';
import { readEnvironment, StartupError } from '@waybill/settings';
import { Failure } from './failure';
import { readFiles, send, tryAll, type Flags } from './form-files';
import { Server } from './server';

const DRIFT = 1;
const TROUBLE = 2;

/** Text from a server or a form must not steer the terminal, or pass for a line of its own in a CI log. */
const plain = (line: string) => line.replace(/\p{Cc}/gu, ' ');
const print = (line: string) => console.log(plain(line));
const warn = (line: string) => console.error(plain(line));

function printResult(path: string, headline: string, { slug, changes, extra, notes }: PushResult): void {
  print(`${path} (${slug}): ${headline}`);
  for (const change of changes) print(`  ${change}`);
  for (const { name, undelivered } of extra)
    print(
      `  Destination “${name}” is not in the file, but stays on the server and goes on as before (${undelivered} undelivered). Push with --prune to remove it.`,
    );
  for (const note of notes) warn(`  Note: ${note}`);
}

async function run(
  command: (server: Server, environment: NodeJS.ProcessEnv) => Promise<number>,
): Promise<void> {
  try {
    const environment = readEnvironment();
    process.exitCode = await command(new Server(environment), environment);
  } catch (error) {
    if (error instanceof Failure) for (const line of error.lines) warn(`waybill: ${line}`);
    else console.error(error instanceof StartupError ? `waybill: ${error.message}` : error);
    process.exitCode = TROUBLE;
  }
}

export function runPush(paths: string[], flags: Flags): Promise<void> {
  return run(async (server, environment) => {
    const files = await readFiles(paths, environment);
    const tried = await tryAll(server, files, flags);
    const obstacles = tried.flatMap(({ path, obstacles: own }) => own.map((line) => `${path}: ${line}`));
    if (obstacles.length > 0) throw new Failure([...obstacles, 'Nothing was pushed.']);

    for (const file of files) {
      const result = await send(server, file, flags);
      const outcome = result.changes.length > 0 ? 'pushed' : 'no changes';
      printResult(file.path, `${outcome}. Version ${result.version} is at ${result.url}`, result);
      for (const { destination, secret } of result.secrets)
        print(`  The signing secret of “${destination}”, shown only this once: ${secret}`);
    }
    return 0;
  });
}

export function runDiff(paths: string[], flags: Flags): Promise<void> {
  return run(async (server, environment) => {
    let status = 0;
    for (const result of await tryAll(server, await readFiles(paths, environment), flags)) {
      const differs = result.changes.length + result.extra.length > 0;
      printResult(result.path, differs ? `differs from ${server.address}` : 'no changes', result);
      if (result.obstacles.length > 0) print('  A push would be refused:');
      for (const obstacle of result.obstacles) print(`    ${obstacle}`);
      if (differs) status = DRIFT;
    }
    return status;
  });
}

export function runPull(slug: string, { out }: { out?: string }): Promise<void> {
  return run(async (server) => {
    if (out && /^\.[cm]?[jt]s$/i.test(extname(out)))
      throw new Failure([`A pull writes JSON, which would overwrite the module ${out}. Name a .json file.`]);
    const query = new URLSearchParams({ slug }).toString();
    const { items } = await server.call<Page<FormSummary>>(`/forms?${query}`, 'items');
    // A server from before there were slugs lists every form.
    const form = items.find((each) => each.slug === slug.trim().toLowerCase());
    if (!form)
      throw new Failure([
        `No form in this token's workspace has the slug “${slug}”. A form gets its slug in its Settings.`,
      ]);
    const { file, notes } = await server.call<PulledForm>(`/forms/${form.id}/pull`, 'file');
    const text = `${JSON.stringify(file, null, 2)}\n`;
    if (out) {
      await writeFile(out, text).catch(({ code, message }: NodeJS.ErrnoException) => {
        throw new Failure([
          `Cannot write ${out}: ${code === 'ENOENT' ? 'its folder does not exist' : message}.`,
        ]);
      });
      warn(`Wrote ${out}.`);
    } else process.stdout.write(text);
    for (const note of notes) warn(`Note: ${note}`);
    return 0;
  });
}
