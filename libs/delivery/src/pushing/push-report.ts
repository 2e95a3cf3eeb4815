// A plan in words. They end up in the logs of CI jobs, so they hold no secret and no variable's value.
import { variablesIn, type PushResult } from '@waybill/contracts';
import { changeText, folded } from '@waybill/domain';
import { isPausedOrResumed, type PlannedDestination } from './destination-plan';
import { isMasked, MANAGER, shownTo, VIEWER, type DestinationState } from './destination-state';
import { overwrittenEdits } from './edits';
import { FILE_CONFIGS, type Config } from './file-configs';
import { agree, differing, membersOf, valueAt, type Members } from './members';
import type { PushPlan } from './push-plan';

const LONGEST_VALUE = 120;
/** Every header's value is masked, but few are secrets. */
const PLAIN_HEADER = /^config\.headers\.(?!.*(?:auth|token|key|secret|password|cookie))/i;

export type Report = Pick<PushResult, 'changes' | 'extra' | 'obstacles' | 'notes'>;

const deliveries = (count: number) =>
  `${count.toLocaleString('en')} undelivered ${count === 1 ? 'delivery' : 'deliveries'}`;

function quoted(value: unknown): string {
  const text = value === undefined ? 'none' : JSON.stringify(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE).toWellFormed()}…` : text;
}

/** `shown` is masked already. What came from variables is told by their names. */
function valueText(path: string, shown: Members, written: object | undefined): string {
  const names = variablesIn(membersOf(written ?? {}).get(path));
  return names.length > 0 ? names.map((name) => `\${${name}}`).join(', ') : quoted(shown.get(path));
}

function changeLine(subject: string, path: string, before: string, after: string): string {
  return `${subject}: ${path} ${before === after ? `has a new value (${after})` : `changes from ${before} to ${after}`}`;
}

function formLines(plan: PushPlan): string[] {
  const { existing, file, request } = plan;
  if (!existing) return [`The form “${file.name}” is created and published`];
  const [now, wanted] = [membersOf(existing.settings), membersOf(plan.settings)];
  const { definition, destinations, ...written } = request.file;
  const pushed = membersOf(existing.last?.settings ?? {});
  const settings = differing(now, wanted).map((path) => {
    const from = valueText(path, now, agree(pushed, now, path) ? existing.last?.written : undefined);
    return changeLine('Settings', path, from, valueText(path, wanted, written));
  });
  const reopens = file.closed !== undefined && file.closed !== existing.form.closed;
  return [
    ...settings,
    ...(reopens ? [`The form is ${file.closed ? 'closed' : 'reopened'}`] : []),
    ...plan.definitionChanges.map(changeText),
    ...(plan.publishes ? [`Version ${plan.version} is published`] : []),
    ...(plan.replacesDraft && !plan.publishes ? ["The draft's unpublished edits are discarded"] : []),
  ];
}

export const writtenOf = ({ request }: PushPlan, { place }: PlannedDestination) =>
  valueAt(request.file, ['destinations', String(place)]) as Config;

function destinationLines(plan: PushPlan, each: PlannedDestination): string[] {
  const { kinds, connections } = plan.workspace;
  const { held, wanted, given } = each;
  const subject = `Destination “${wanted.name}”`;
  if (!held) return [`${subject} (${wanted.kind}) is added`];
  const shown = ({ connectionId, ...state }: DestinationState) =>
    membersOf({ ...state, connection: connections.find(({ id }) => id === connectionId)?.listed });
  const [before, after] = [
    shown(shownTo(kinds, held.state, VIEWER)),
    shown(shownTo(kinds, wanted, plan.reader)),
  ];
  const suggested = (FILE_CONFIGS[wanted.kind].suggested ?? []).filter(
    (name) => wanted.config?.[name] === undefined,
  );
  const lines = each.changed.map((changed) => {
    const path = changed.replace(/^connectionId$/, 'connection');
    const afresh = suggested.find((name) => `${path}.`.startsWith(`config.${name}.`));
    if (afresh) return `${subject}: config.${afresh} returns to its default`;
    if (path === 'enabled' && !wanted.enabled)
      return `${subject} is turned off, which skips its waiting deliveries`;
    if (path === 'secret') return `${subject}: the signing secret is rotated`;
    const from = valueText(path, before, held.pushed?.written);
    return changeLine(subject, path, from, valueText(path, after, writtenOf(plan, each)));
  });
  if (isPausedOrResumed(each)) lines.push(`${subject} is ${given.paused ? 'paused' : 'resumed'}`);
  return [...new Set(lines)];
}

function literalSecrets(plan: PushPlan, each: PlannedDestination): string[] {
  const written = membersOf(writtenOf(plan, each));
  return [...membersOf(shownTo(plan.workspace.kinds, each.wanted, MANAGER))]
    .filter(([path, shown]) => isMasked(shown) && !PLAIN_HEADER.test(path) && !path.endsWith('.username'))
    .filter(([path]) => written.has(path) && variablesIn(written.get(path)).length === 0)
    .map(([path]) => `destinations.${each.place}.${path}`);
}

function notesOn(plan: PushPlan): string[] {
  const { kept, planned, reader, workspace } = plan;
  const literal = planned.flatMap((each) => literalSecrets(plan, each));
  const hidesSecrets = planned.some(
    ({ held }) => held && isMasked(shownTo(workspace.kinds, held.state, reader)),
  );
  return [
    kept.length > 0 && `The server keeps its own secrets for what is not set: ${kept.join(', ')}.`,
    literal.length > 0 &&
      `A secret is written out at ${literal.join(', ')}. Write \${NAME} there to keep it out of your repository.`,
    hidesSecrets &&
      !reader.mayConfigure &&
      'Secrets and the paths of addresses were not compared. That takes the "forms" scope.',
  ].filter((note) => note !== false);
}

/** Why destinations cannot go, or cannot stay. */
export function removalObstacles(
  { extra, planned, request }: PushPlan,
  undelivered: Map<string, number>,
): string[] {
  return extra.flatMap(({ record, state: { name } }) => {
    const count = undelivered.get(record.id) ?? 0;
    if (request.prune)
      return count > 0 && !request.force
        ? [
            `The destination “${name}” has ${deliveries(count)}. Let it catch up, or add --force to discard what it owes.`,
          ]
        : [];
    const namesake = planned.find(({ given }) => folded(given.name) === folded(name));
    if (!namesake) return [];
    const why = namesake.held
      ? `The file gives the name “${name}” to the destination “${namesake.held.state.name}”, going by where it sends to, but another has that name. Choose another name`
      : `The destination “${name}” is of another kind on the server, and a kind cannot be changed. Give the new one another name`;
    return [`${why}, or add --prune to remove the old one with its history and ${deliveries(count)}.`];
  });
}

function editObstacles(plan: PushPlan): string[] {
  const edits = plan.request.force ? [] : overwrittenEdits(plan);
  if (edits.length === 0) return [];
  const what = plan.existing?.last
    ? 'The form was edited since the last push, and this file would undo that.'
    : 'A form with this slug was made outside code, and this file would overwrite it.';
  const isPulled = plan.file.pulled === plan.existing?.stamp;
  const remedy = isPulled
    ? 'A pull brings no secret along. Give its variable the new value, or add --force to put the old one back.'
    : `Run "waybill pull ${plan.existing?.settings.slug ?? plan.file.slug}" to take that into the file, or add --force to overwrite it.`;
  return [what, ...edits, remedy];
}

export function reportOn(plan: PushPlan, undelivered: Map<string, number>): Report {
  const extra = plan.extra.map(({ record, state }) => ({
    name: state.name,
    undelivered: undelivered.get(record.id) ?? 0,
  }));
  const { prune } = plan.request;
  const removals = extra.map(
    (each) => `Destination “${each.name}” is removed, with its history and ${deliveries(each.undelivered)}`,
  );
  return {
    changes: [
      ...formLines(plan),
      ...(prune ? removals : []),
      ...plan.planned.flatMap((each) => destinationLines(plan, each)),
    ],
    extra: prune ? [] : extra,
    obstacles: [...editObstacles(plan), ...removalObstacles(plan, undelivered)],
    notes: notesOn(plan),
  };
}
