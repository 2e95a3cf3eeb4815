// The files of one command, each with the variables that it names.
import { variablesIn, type PushRequest, type PushResult } from '@waybill/contracts';
import { UnreadableFile } from '@waybill/settings';
import { Failure, Refused } from './failure';
import { loadFile } from './load-file';
import type { Server } from './server';

/** A shorter value is no secret, and hiding it would garble other words. */
const SHORTEST_HIDDEN = 6;

export type Flags = Partial<Pick<PushRequest, 'dryRun' | 'force' | 'prune'>>;

export interface FormFile extends Pick<PushRequest, 'file' | 'variables'> {
  path: string;
}

/** Of a definition only the addresses take variables, so a name in a question's text sends nothing along. */
function namesIn({ definition, ...rest }: Record<string, unknown>): string[] {
  const addresses: unknown[] = [];
  JSON.stringify(definition, (name, value: unknown) => {
    if (name === 'redirectUrl' || name === 'scheduler') addresses.push(value);
    return value;
  });
  return variablesIn([rest, addresses]);
}

/** Does the work for every file, and then fails with the problems of all. */
async function forAll<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  const problems: string[] = [];
  for (const item of items) {
    try {
      results.push(await work(item));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      problems.push(...error.lines);
    }
  }
  if (problems.length > 0) throw new Refused(problems);
  return results;
}

export function readFiles(paths: string[], environment: NodeJS.ProcessEnv): Promise<FormFile[]> {
  return forAll([...new Set(paths)], async (path) => {
    const file = await loadFile(path).catch((error: unknown) => {
      throw error instanceof UnreadableFile ? new Refused([`${path}: ${error.message}`]) : error;
    });
    const set = namesIn(file).flatMap((name) => {
      const value = environment[name];
      return typeof value === 'string' ? [[name, value] as const] : [];
    });
    return { path, file, variables: Object.fromEntries(set) };
  });
}

/** A refusal may quote a value that it cannot use. */
function withNames(line: string, variables: FormFile['variables']): string {
  return Object.entries(variables)
    .filter(([, value]) => value.trim().length >= SHORTEST_HIDDEN)
    .sort(([, one], [, other]) => other.length - one.length)
    .reduce((text, [name, value]) => text.replaceAll(value.trim(), () => `\${${name}}`), line);
}

export async function send(server: Server, { path, ...body }: FormFile, flags: Flags): Promise<PushResult> {
  try {
    return await server.call<PushResult>('/forms/push', 'obstacles', { ...body, ...flags });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    throw new Refused(error.lines.map((line) => `${path}: ${withNames(line, body.variables)}`));
  }
}

/** What pushing each would do. */
export async function tryAll(server: Server, files: FormFile[], flags: Flags) {
  const tried = await forAll(files, async (file) => ({
    path: file.path,
    ...(await send(server, file, { ...flags, dryRun: true })),
  }));
  const twins = tried.flatMap((each) => {
    const first = tried.find(({ slug }) => slug === each.slug);
    return first === each
      ? []
      : [`${first?.path} and ${each.path} both have the slug “${each.slug}”. Give each form its own.`];
  });
  if (twins.length > 0) throw new Failure(twins);
  return tried;
}
