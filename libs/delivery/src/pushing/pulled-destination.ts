// A destination as a pulled file has it: its secrets are variables, under the names that the last push used.
import { isDeepStrictEqual } from 'node:util';
import { MASK, variablesIn, withoutVariables, withVariables } from '@waybill/contracts';
import type { DestinationKinds, Reader } from '@waybill/destinations';
import type { RetrySchedule } from '@waybill/domain';
import { isObject } from '@waybill/forms';
import { isMasked, shownTo, VIEWER, type DestinationState } from './destination-state';
import type { Config } from './file-configs';
import type { HeldDestination, NamedConnection } from './form-state';
import { valueAt } from './members';

const ONLY_ORIGIN = /^https?:\/\/[^/]+\/\*{8}$/;
/** The keys in the paths of Zapier, Make, n8n and their like: long, or with digits among six or more characters. */
const KEY_IN_PATH = /\/\/[^/?]*\/[^?]*?(?:(?=[a-z]*\d)[a-z\d]{6}|[\w-]{20})/i;
const SCHEME = /^(?:bearer|basic|token|bot|key|api-?key) $/i;

export interface Workspace {
  kinds: DestinationKinds;
  connections: NamedConnection[];
  defaultRetry: RetrySchedule;
}

const asName = (words: string) =>
  words
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toUpperCase()
    .replace(/[^A-Z\d]+/g, '_')
    .replace(/^_|_$/g, '')
    .replace(/^\d/, '_$&');

/** Whether the text between its variables gives away nothing that the mask hides. */
function showsNoSecret(written: unknown, shown: unknown): boolean {
  if (typeof written !== 'string' || typeof shown !== 'string') return false;
  const parts = withVariables(written, () => '\0').split('\0');
  return parts.every((part) => shown.includes(part) || SCHEME.test(part));
}

/** What goes before the names of its variables, which no two destinations share. */
export function variablePrefixes(
  slug: string,
  destinations: HeldDestination[],
): Map<HeldDestination, string> {
  const taken = new Set<string>();
  return new Map(
    destinations.map((held) => {
      const plain = asName(`${slug} ${held.state.name}`);
      const prefix = taken.has(plain) ? asName(`${plain} ${held.state.kind} ${held.record.keyIndex}`) : plain;
      taken.add(prefix);
      return [held, prefix];
    }),
  );
}

export function pulledDestination(
  { kinds, connections, defaultRetry }: Workspace,
  { record, state, pushed }: HeldDestination,
  prefix: string,
  reader: Reader,
): Config {
  const kind = kinds.named(state.kind);
  const isAsPushed = (path: string[]) => {
    const at = path[0] === 'connection' ? ['connectionId'] : path;
    return isDeepStrictEqual(valueAt(state, at), valueAt(pushed?.state, at));
  };
  const used = new Set<string>();
  const newVariable = (path: string[]) => {
    const plain = `${prefix}_${asName(path.at(-1) ?? '').replace(/^_/, '')}`;
    let name = plain;
    for (let number = 2; used.has(name); number++) name = `${plain}_${number}`;
    used.add(name);
    return `\${${name}}`;
  };
  const masked = shownTo(kinds, state, VIEWER);
  const write = (shown: unknown, path: string[]): unknown => {
    const written = valueAt(pushed?.written, path);
    // A secret keeps its variable when its value has changed. Anything else then has to show its new value.
    if (path.length > 0 && variablesIn(written).length > 0)
      if (isMasked(valueAt(masked, path)) ? showsNoSecret(written, shown) : isAsPushed(path)) return written;
    if (typeof shown === 'string')
      return ONLY_ORIGIN.test(shown)
        ? newVariable(path)
        : withoutVariables(shown).replaceAll(MASK, () => newVariable(path));
    if (!isObject(shown)) return shown;
    const members = Object.entries(shown).map(
      ([name, each]) => [name, write(each, [...path, name])] as const,
    );
    return Array.isArray(shown) ? members.map(([, each]) => each) : Object.fromEntries(members);
  };

  const { connectionId, config, secret, ...settings } = masked;
  // The file is bound for a repository, so of what only a manager may see it gets just the address, and that only
  // where the last file had it or it seems to hold no key.
  const address = shownTo(kinds, state, reader).config?.url;
  const isPlain = isAsPushed(['config', 'url']) || !KEY_IN_PATH.test(String(address));
  const url = isPlain ? address : undefined;
  const defaults: Partial<DestinationState> = {
    enabled: true,
    retry: defaultRetry,
    concurrency: kind.defaultConcurrency,
    ordered: false,
    rateLimit: null,
    abandoned: null,
    condition: null,
  };
  const connection = connections.find(({ id }) => id === connectionId)?.listed;
  // A secret that Waybill made for a file without one is each server's own.
  const namesSecret = secret !== null && (!pushed || pushed.written.secret !== undefined);
  return write(
    {
      ...Object.fromEntries(
        Object.entries(settings).filter(([name, value]) => value !== valueAt(defaults, [name])),
      ),
      ...(pushed?.written.paused !== undefined && { paused: record.paused }),
      ...(connection && { connection }),
      config: { ...config, ...(url !== undefined && { url }) },
      ...(namesSecret && { secret }),
    },
    [],
  ) as Config;
}
