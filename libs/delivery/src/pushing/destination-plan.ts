// What a push would do to each destination. It asks no provider and changes nothing.
import { isDeepStrictEqual } from 'node:util';
import { Refusal, type FieldProblem, type PushedDestination } from '@waybill/contracts';
import type { ConfigChange, DestinationKind, Reader } from '@waybill/destinations';
import { folded, type FormDefinition } from '@waybill/domain';
import { giveWayIfDue } from '@waybill/runtime';
import { checkAbandoned, checkCondition } from '../destinations/destination-checks';
import { pausedForNewSecret } from '../restoring/restored';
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
  /** By place in the file: the destination whose stored secrets its unset variables stand for. */
  owners: Map<number, HeldDestination>;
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

export function isPausedOrResumed({ held, given }: PlannedDestination): boolean {
  if (!held || given.paused === undefined) return false;
  const { paused = given.paused } = pausedForNewSecret(held.record, given.secret);
  return paused !== held.record.paused;
}

/** A refusal's problems, by their paths in the file. */
export function problemsAt(place: number, given: PushedDestination, error: unknown): FieldProblem[] {
  if (!(error instanceof Refusal)) throw error;
  const connection = given.connectionId ? 'connectionId' : 'connection';
  return (error.extras.errors ?? [{ field: '', message: error.message }]).map(({ field, message }) => ({
    field: ['destinations', String(place), field.replace(/^connectionId$/, connection)]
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
  const connectionId = findConnection(context.connections, kind, given, held?.state.connectionId);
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
  checkAbandoned(given, kind, configured);
  const wanted: DestinationState = {
    name: given.name,
    kind: given.kind,
    connectionId,
    enabled: given.enabled ?? true,
    retry: given.retry ?? context.defaultRetry,
    concurrency: given.concurrency ?? kind.defaultConcurrency,
    ordered: given.ordered ?? false,
    rateLimit: given.rateLimit ?? null,
    abandoned: given.abandoned ?? null,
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

/** By its kept secrets, by name, or by the name that it had before someone renamed it by hand. */
function matchByName(
  { owners }: PlanContext,
  file: PushedDestination[],
  all: HeldDestination[],
): (HeldDestination | undefined)[] {
  const free = new Set(all);
  const matches = file.map((): HeldDestination | undefined => undefined);
  const is = (name: string | undefined, given: PushedDestination) =>
    name !== undefined && folded(name) === folded(given.name);
  const ways: ((held: HeldDestination, given: PushedDestination, place: number) => boolean)[] = [
    (held, _, place) => owners.get(place) === held,
    (held, given) => is(held.record.name ?? undefined, given) && is(held.pushed?.state.name, given),
    (held, given) => is(held.state.name, given),
    (held, given) => is(held.pushed?.state.name, given),
  ];
  for (const fits of ways)
    file.forEach((given, place) => {
      const held =
        matches[place] ?? [...free].find((each) => isSameKind(given, each) && fits(each, given, place));
      if (held) free.delete((matches[place] = held));
    });
  return matches;
}

function placeOf({ kinds, reader }: PlanContext, state: DestinationState): string {
  const { config } = reader.mayConfigure ? state : shownTo(kinds, state, reader);
  const members = FILE_CONFIGS[state.kind].place.map((name) => config?.[name]);
  return JSON.stringify([state.kind, state.connectionId, ...members]);
}

/** Where it sends to, as it is stored and as it was asked of a provider. */
function placesOf(context: PlanContext, { state, pushed }: HeldDestination): string[] {
  const asked =
    pushed && context.kinds.named(state.kind).provider ? [{ ...state, config: pushed.asked }] : [];
  return [state, ...asked].map((each) => placeOf(context, each));
}

/**
 * A destination follows its receiver before its name. Otherwise a rename would send everything twice, and a swap of two
 * names would send each backlog, and sign with each secret, to the other's receiver.
 */
function matchByPlace(
  context: PlanContext,
  byName: PlannedDestination[],
  all: HeldDestination[],
): (HeldDestination | undefined)[] {
  const places = new Map(all.map((held) => [held, placesOf(context, held)]));
  const wanted = byName.map((plan) => placeOf(context, plan.wanted));
  const isAlike = (held: HeldDestination, { place }: PlannedDestination) =>
    places.get(held)?.some((each) => each === wanted[place]);
  const stays = (plan: PlannedDestination) =>
    plan.held && (context.owners.get(plan.place) === plan.held || isAlike(plan.held, plan));
  const matches = byName.map((plan) => (stays(plan) ? plan.held : undefined));
  // Two that were swapped by hand keep their names, so that the push is seen to undo an edit.
  const isClaimed = (held: HeldDestination) =>
    held.pushed &&
    placeOf(context, held.pushed.state) !== placeOf(context, held.state) &&
    byName.some((plan) => plan.held === held);
  const free = new Set(all.filter((held) => !matches.includes(held) && !isClaimed(held)));
  for (const plan of byName) {
    const renamed = matches[plan.place] ? undefined : [...free].find((held) => isAlike(held, plan));
    if (renamed) free.delete((matches[plan.place] = renamed));
  }
  return byName.map(({ place, held }) => matches[place] ?? (matches.includes(held) ? undefined : held));
}

export async function planDestinations(
  context: PlanContext,
  file: PushedDestination[],
  all: HeldDestination[],
): Promise<{ planned: PlannedDestination[]; extra: HeldDestination[] }> {
  const planAll = async (matches: (HeldDestination | undefined)[], earlier: PlannedDestination[] = []) => {
    const planned: PlannedDestination[] = [];
    const problems: FieldProblem[] = [];
    for (const [place, given] of file.entries()) {
      await giveWayIfDue();
      const [plan, held] = [earlier[place], matches[place]];
      try {
        planned.push(plan && plan.held === held ? plan : await planOne(context, given, place, held));
      } catch (error) {
        problems.push(...problemsAt(place, given, error));
      }
    }
    if (problems.length > 0) throw Refusal.invalid(problems);
    return planned;
  };
  const byName = await planAll(matchByName(context, file, all));
  const matches = matchByPlace(context, byName, all);
  return { planned: await planAll(matches, byName), extra: all.filter((held) => !matches.includes(held)) };
}
