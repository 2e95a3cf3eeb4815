// What a push would do to each destination. It asks no provider and changes nothing.
import { isDeepStrictEqual } from 'node:util';
import { Refusal, type FieldProblem, type PushedDestination } from '@waybill/contracts';
import type { ConfigChange, DestinationKind, Reader } from '@waybill/destinations';
import { folded, type FormDefinition } from '@waybill/domain';
import { giveWayIfDue } from '@waybill/runtime';
import { checkCondition } from '../destinations/destination-checks';
import { comparedBy, shownTo, type DestinationState } from './destination-state';
import { asStored, FILE_CONFIGS, fileConfigOf, type Config } from './file-configs';
import { findConnection } from './find-connection';
import type { HeldDestination } from './form-state';
import { differing } from './members';
import { foreseenConfig } from './provider-config';
import type { Workspace } from './pulled-destination';

export interface PlanContext extends Workspace {
  reader: Reader;
  form: { id: string; name: string };
  definition: FormDefinition;
  /** The definition differs from the live one, so what names its questions is checked again. */
  isRedefined: boolean;
}

export interface PlannedDestination {
  /** Its place in the file. */
  place: number;
  given: PushedDestination;
  asked: Config;
  /** The destination that it updates. */
  held: HeldDestination | undefined;
  wanted: DestinationState;
  /** The members of `held` that change. */
  changed: string[];
  /** Set when its config is to be stored afresh. */
  setUp: ConfigChange<unknown> | undefined;
}

/** A refusal's problems, by their paths in the file. */
export function problemsAt(place: number, error: unknown): FieldProblem[] {
  if (!(error instanceof Refusal)) throw error;
  return (error.extras.errors ?? [{ field: '', message: error.message }]).map(({ field, message }) => ({
    field: ['destinations', String(place), field.replace(/^connectionId$/, 'connection')]
      .filter(Boolean)
      .join('.'),
    message,
  }));
}

/** A kind overlooks a question that has left the form. A file can mend both at once, and so it must. */
export function refuseMisfits(kind: DestinationKind, config: unknown, definition: FormDefinition): void {
  const misfits = kind.misfits?.(config, definition) ?? [];
  if (misfits.length > 0) throw Refusal.invalid(misfits);
}

/** A notice and a confirmation cannot become each other, any more than two kinds can. */
function isSameKind({ kind, config }: PushedDestination, { state }: HeldDestination): boolean {
  return (
    kind === state.kind &&
    (kind !== 'email' || !state.config || (config.type ?? 'notice') === state.config.type)
  );
}

async function planOne(
  context: PlanContext,
  given: PushedDestination,
  place: number,
  held: HeldDestination | undefined,
): Promise<PlannedDestination> {
  const { kinds, reader, form, definition, isRedefined } = context;
  const kind = kinds.named(given.kind);
  const asked = asStored(FILE_CONFIGS[given.kind].read(given.config));
  const connectionId = findConnection(context.connections, kind, given.connection, held?.state.connectionId);
  const { condition = null, secret } = given;
  if (condition && (isRedefined || !isDeepStrictEqual(condition, held?.state.condition)))
    checkCondition(condition, definition);

  const stored = held?.stored ?? null;
  const connectionChanged = held !== undefined && connectionId !== held.state.connectionId;
  // What was suggested for the old questions is suggested again where it does not fit the new.
  const outgrown = isRedefined && stored ? (kind.misfits?.(stored, definition) ?? []) : [];
  const startsAfresh = connectionChanged || outgrown.length > 0;
  const foreseen = kind.provider && foreseenConfig(given.kind, asked, startsAfresh ? undefined : held);
  const change = {
    given: foreseen ?? asked,
    stored,
    form,
    definition,
    secret,
    connectionId,
    connectionChanged,
  };
  const configured = foreseen ? undefined : (await kind.configure(change)).config;
  const wanted: DestinationState = {
    name: given.name,
    kind: given.kind,
    connectionId,
    enabled: given.enabled ?? true,
    retry: given.retry ?? context.defaultRetry,
    concurrency: given.concurrency ?? kind.defaultConcurrency,
    ordered: given.ordered ?? false,
    rateLimit: given.rateLimit ?? null,
    condition,
    config: foreseen ?? fileConfigOf(given.kind, configured),
    secret: secret ?? held?.state.secret ?? null,
  };
  const changed = held
    ? differing(comparedBy(kinds, held.state, reader), comparedBy(kinds, wanted, reader))
    : [];
  const isReconfigured = !stored || changed.some((path) => /^(?:config\.|connectionId$|secret$)/.test(path));

  if (isRedefined && (configured || !isReconfigured)) refuseMisfits(kind, configured ?? stored, definition);
  return { place, given, asked, held, wanted, changed, setUp: isReconfigured ? change : undefined };
}

/** By name, or by the name that it had before someone renamed it by hand. */
function matchByName(file: PushedDestination[], all: HeldDestination[]): (HeldDestination | undefined)[] {
  const free = new Set(all);
  const matches = file.map((): HeldDestination | undefined => undefined);
  const is = (name: string | undefined, given: PushedDestination) =>
    name !== undefined && folded(name) === folded(given.name);
  const ways: ((held: HeldDestination, given: PushedDestination) => boolean)[] = [
    (held, given) => is(held.record.name ?? undefined, given) && is(held.pushed?.state.name, given),
    (held, given) => is(held.state.name, given),
    (held, given) => is(held.pushed?.state.name, given),
  ];
  for (const fits of ways)
    file.forEach((given, place) => {
      const held = matches[place] ?? [...free].find((each) => isSameKind(given, each) && fits(each, given));
      if (held) free.delete((matches[place] = held));
    });
  return matches;
}

function placeOf({ kinds, reader }: PlanContext, state: DestinationState): string {
  const { config } = reader.mayConfigure ? state : shownTo(kinds, state, reader);
  const members = FILE_CONFIGS[state.kind].place.map((name) => config?.[name]);
  return JSON.stringify([state.kind, state.connectionId, ...members]);
}

export async function planDestinations(
  context: PlanContext,
  file: PushedDestination[],
  all: HeldDestination[],
): Promise<{ planned: PlannedDestination[]; extra: HeldDestination[] }> {
  const matches = matchByName(file, all);
  // One that is left over, and sends where a new one would, has been renamed. Keeping both would send everything twice.
  const leftOver = new Map(
    all
      .filter((held) => !matches.includes(held))
      .map((held) => {
        const asked = held.pushed && context.kinds.named(held.state.kind).provider && held.pushed.asked;
        const states = [held.state, ...(asked ? [{ ...held.state, config: asked }] : [])];
        return [held, states.map((state) => placeOf(context, state))] as const;
      }),
  );
  const planned: PlannedDestination[] = [];
  const problems: FieldProblem[] = [];
  for (const [place, given] of file.entries()) {
    await giveWayIfDue();
    try {
      const plan = await planOne(context, given, place, matches[place]);
      const target = plan.held ? '' : placeOf(context, plan.wanted);
      const [renamed] = [...leftOver].find(([, places]) => places.includes(target)) ?? [];
      if (renamed) leftOver.delete(renamed);
      planned.push(renamed ? await planOne(context, given, place, renamed) : plan);
    } catch (error) {
      problems.push(...problemsAt(place, error));
    }
  }
  if (problems.length > 0) throw Refusal.invalid(problems);
  return { planned, extra: [...leftOver.keys()] };
}
