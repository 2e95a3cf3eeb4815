// A kind with a provider is set up by calling out, which may create things there. So it is compared without that.
import { isDeepStrictEqual } from 'node:util';
import type { DestinationKindName, NotionConfig, SheetsConfig } from '@waybill/contracts';
import type { ConfigChange, DestinationKind } from '@waybill/destinations';
import { isObject } from '@waybill/forms';
import { FILE_CONFIGS, type Config } from './file-configs';
import type { HeldDestination } from './form-state';

/** `newSpreadsheet` makes one spreadsheet, however often it is pushed. */
function withMadeSpreadsheet(asked: Config, { stored, pushed }: HeldDestination): Config {
  const { spreadsheetId, spreadsheetTitle, tabId } = stored as SheetsConfig;
  const made = pushed?.asked.newSpreadsheet === asked.newSpreadsheet ? pushed?.state.config : undefined;
  return made ?? (spreadsheetTitle === asked.newSpreadsheet ? { spreadsheetId, tabId } : asked);
}

/** A file may name a Notion property by its label, and the stored config has its ID. */
function withPropertyIds(asked: Config, { stored }: HeldDestination): Config {
  const known = Object.values((stored as NotionConfig).properties);
  const idOf = (given: unknown) =>
    (known.find(({ id }) => id === given) ?? known.find(({ label }) => label === given))?.id ?? given;
  const pairs = (given: unknown) =>
    isObject(given)
      ? Object.fromEntries(Object.entries(given).map(([key, each]) => [key, idOf(each)]))
      : given;
  return { ...asked, fields: pairs(asked.fields), details: pairs(asked.details) };
}

/**
 * What would come of `asked`, as far as that can be told. A member that is asked for as at the last push comes out as
 * it did then. One that is left out for the provider's suggestion is absent when that has to be made afresh.
 */
export function foreseenConfig(
  kind: DestinationKindName,
  asked: Config,
  held: HeldDestination | undefined,
): Config {
  const now = held?.state.config;
  if (!held || !now) return asked;
  if (asked.newSpreadsheet !== undefined) return withMadeSpreadsheet(asked, held);
  const { pushed } = held;
  const { place, suggested = [] } = FILE_CONFIGS[kind];
  const wanted = kind === 'notion' ? withPropertyIds(asked, held) : asked;
  const isAsBefore = (name: string) => pushed && isDeepStrictEqual(pushed.asked[name], asked[name]);
  const outcome = (name: string) => (isAsBefore(name) ? pushed?.state.config?.[name] : wanted[name]);
  const hasMoved = place.some(
    (name) => !suggested.includes(name) && (outcome(name) ?? null) !== (now[name] ?? null),
  );
  const members = [...new Set([...Object.keys(asked), ...Object.keys(now)])].map((name) => {
    if (hasMoved) return [name, asked[name]] as const;
    const isLeftAsItIs = !pushed && asked[name] === undefined && suggested.includes(name);
    return [name, isLeftAsItIs ? now[name] : outcome(name)] as const;
  });
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}

/** Calls out. The kind would keep a stored member that is left out, so its suggestion is asked for first. */
export async function setUpConfig(
  name: DestinationKindName,
  kind: DestinationKind,
  change: ConfigChange<unknown>,
): Promise<unknown> {
  const leftOut = (FILE_CONFIGS[name].suggested ?? []).filter((member) => change.given[member] === undefined);
  if (!change.stored || leftOut.length === 0 || change.given.newSpreadsheet !== undefined)
    return (await kind.configure(change)).config;
  // HubSpot's form is made only in the second call, which knows the one that is there.
  const fresh = await kind.configure({
    ...change,
    given: { ...change.given, formActivity: false },
    stored: null,
  });
  const suggestions = leftOut.map((member) => [member, (fresh.config as Config)[member]] as const);
  return (await kind.configure({ ...change, given: { ...change.given, ...Object.fromEntries(suggestions) } }))
    .config;
}
