// Changes that were made in the admin or through the API, and not by a push.
import { folded } from '@waybill/domain';
import { undoneEdits } from './definition-edits';
import type { PlannedDestination } from './destination-plan';
import { comparedBy, isMasked, shownTo, VIEWER } from './destination-state';
import type { FormState } from './form-state';
import { agree, differing, membersOf, overwritten, type Members } from './members';
import { DEFAULT_SETTINGS, type Existing, type PushPlan } from './push-plan';

const by = (name: string | null) => (name ? ` by ${name}` : '');
const listed = (paths: string[]) =>
  paths.map((path) => path.replace(/^connectionId$/, 'connection')).join(', ');

const SENTENCES = {
  draft: ({ draft }: FormState) => `The draft has unpublished edits${by(draft.editedBy)}.`,
  live: ({ form }: FormState, name: string | null) => `Version ${form.version} was published${by(name)}.`,
  settings: (paths: string[]) => `The form's settings were changed: ${listed(paths)}.`,
  destination: (name: string, paths: string[]) => `The destination “${name}” was changed: ${listed(paths)}.`,
  added: (name: string) => `The destination “${name}” was added.`,
  closed: (isClosed: boolean) => `The form was ${isClosed ? 'closed' : 'reopened'}.`,
  paused: (name: string, isPaused: boolean) =>
    `The destination “${name}” was ${isPaused ? 'paused' : 'resumed'}.`,
  removed: (name: string) => `The destination “${name}” was removed.`,
};

function removedSincePush({ last, records }: FormState): string[] {
  return (last?.destinations ?? [])
    .filter(({ id }) => !last?.extraIds.includes(id) && !records.some((record) => record.id === id))
    .map(({ state }) => state.name);
}

/** `closed` and `paused` are edits only where the last file stated otherwise. */
const wasToggled = (stated: unknown, now: boolean) => stated === !now;

/** All that differs from what the last push left. */
export function editsSincePush(state: FormState, publishedBy: string | null): string[] {
  const { last, form, draft } = state;
  if (!last) return [];
  const settings = differing(membersOf(last.settings), membersOf(state.settings));
  const destinations = state.destinations.flatMap(({ record, state: now, pushed }) => {
    if (last.extraIds.includes(record.id)) return [];
    if (!pushed) return [SENTENCES.added(now.name)];
    const paths = differing(membersOf(pushed.state), membersOf(now));
    return [
      ...(paths.length > 0 ? [SENTENCES.destination(now.name, paths)] : []),
      ...(wasToggled(pushed.written.paused, record.paused)
        ? [SENTENCES.paused(now.name, record.paused)]
        : []),
    ];
  });
  return [
    ...(form.version === last.version ? [] : [SENTENCES.live(state, publishedBy)]),
    ...(draft.unpublishedChanges ? [SENTENCES.draft(state)] : []),
    ...(settings.length > 0 ? [SENTENCES.settings(settings)] : []),
    ...(wasToggled(last.written.closed, form.closed) ? [SENTENCES.closed(form.closed)] : []),
    ...destinations,
    ...removedSincePush(state).map(SENTENCES.removed),
  ];
}

function inDestination(
  plan: PushPlan,
  { held, wanted, changed }: PlannedDestination,
  isPulled: boolean,
): string[] {
  if (!held?.state.config || changed.length === 0) return [];
  const { kinds } = plan.workspace;
  const pushed: Members = held.pushed ? comparedBy(kinds, held.pushed.state, plan.reader) : new Map();
  const file = comparedBy(kinds, wanted, plan.reader);
  const shown = membersOf(shownTo(kinds, held.state, VIEWER));
  // A pull does not bring a new secret along, so a variable that still has the old one would put that back.
  const restoresOldSecret = (path: string) =>
    isMasked(shown.get(path)) && pushed.has(path) && agree(pushed, file, path);
  const paths = overwritten(pushed, comparedBy(kinds, held.state, plan.reader), file).filter(
    (path) => !isPulled || restoresOldSecret(path),
  );
  return paths.length > 0 ? [SENTENCES.destination(held.state.name, paths)] : [];
}

function inToggles({ file, planned }: PushPlan, { form, last }: Existing): string[] {
  const isUndone = (stated: unknown, now: boolean, wanted: boolean | undefined) =>
    wasToggled(stated, now) && wanted === stated;
  return [
    ...(isUndone(last?.written.closed, form.closed, file.closed) ? [SENTENCES.closed(form.closed)] : []),
    ...planned.flatMap(({ held, given }) =>
      held && isUndone(held.pushed?.written.paused, held.record.paused, given.paused)
        ? [SENTENCES.paused(held.state.name, held.record.paused)]
        : [],
    ),
  ];
}

/** Pruning takes what a push has had or reported, and not what its author may never have seen. */
function prunedUnseen({ request, extra }: PushPlan, { last }: Existing): string[] {
  // One that a push was removing when its server stopped is left off and paused.
  return (request.prune ? extra : [])
    .filter(({ record }) => record.enabled || !record.paused)
    .filter(({ record, pushed }) => !pushed && !last?.extraIds.includes(record.id))
    .map(({ state }) => SENTENCES.added(state.name));
}

function inForm(plan: PushPlan, existing: Existing): string[] {
  const undone = plan.replacesDraft ? undoneEdits(existing.definitions, plan.file.definition) : undefined;
  const settings = overwritten(
    membersOf(existing.last?.settings ?? DEFAULT_SETTINGS),
    membersOf(existing.settings),
    membersOf(plan.settings),
  );
  const added = new Set(plan.planned.flatMap(({ held, given }) => (held ? [] : [folded(given.name)])));
  return [
    ...(undone?.live ? [SENTENCES.live(existing, existing.publishedBy)] : []),
    ...(undone?.draft ? [SENTENCES.draft(existing)] : []),
    ...(settings.length > 0 ? [SENTENCES.settings(settings)] : []),
    ...removedSincePush(existing)
      .filter((name) => added.has(folded(name)))
      .map(SENTENCES.removed),
    ...inToggles(plan, existing),
    ...prunedUnseen(plan, existing),
  ];
}

/** The edits that the push would undo. Whoever pulled the form as it stands has seen them all. */
export function overwrittenEdits(plan: PushPlan): string[] {
  const { existing } = plan;
  if (!existing) return [];
  const isPulled = plan.file.pulled === existing.stamp;
  return [
    ...(isPulled ? [] : inForm(plan, existing)),
    ...plan.planned.flatMap((each) => inDestination(plan, each, isPulled)),
  ];
}
