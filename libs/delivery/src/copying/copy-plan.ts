// What copying would do to one form. It asks no provider and changes nothing, so it is also the dry run.
import { MOST_DESTINATIONS_PER_FORM, type DestinationCopy, type FieldProblem } from '@waybill/contracts';
import { newId, type DestinationRecord } from '@waybill/database';
import type { DestinationKind, DestinationKinds } from '@waybill/destinations';
import type { Condition, FormDefinition, Outcome } from '@waybill/domain';
import { giveWayIfDue } from '@waybill/runtime';
import { carriedCondition } from './carried-condition';
import { findCounterparts, type Likeness } from './counterparts';

const DAMAGED = 'Its stored settings are damaged. Enter them again, then copy it.';
const FULL = `A form can have at most ${MOST_DESTINATIONS_PER_FORM} destinations.`;
const MOST_PROBLEMS = 10;

export interface Original {
  record: DestinationRecord;
  kind: DestinationKind;
  /** Without what belongs to that destination alone. */
  config: unknown;
  places: string[];
  shownConfig: unknown;
}

/** A form from which destinations are copied. */
export interface SourceForm {
  outcomes: Outcome[];
  chosen: { id: string; label: string }[];
  /** Its intact destinations of the chosen kinds, chosen or not. */
  originals: Original[];
}

export interface PlannedCopy extends DestinationCopy {
  /** Set on one that is `ready`. */
  toMake?: { id: string; original: Original; condition: Condition | null };
}

/** Leaves out the damaged ones. */
export async function openAll(kinds: DestinationKinds, records: DestinationRecord[]): Promise<Original[]> {
  const originals: Original[] = [];
  for (const record of records) {
    await giveWayIfDue();
    const opened = kinds.openIfIntact(record);
    if (!opened) continue;
    const { kind } = opened;
    const config = kind.withoutOwnState?.(opened.config) ?? opened.config;
    const targets = kind.targets?.(config, record.connectionId ?? null) ?? [];
    const places =
      targets.length > 0 ? targets : [JSON.stringify([kind.address?.(config), kind.describe(config)])];
    const shownConfig = kind.present(config, { mayConfigure: true });
    originals.push({
      record,
      kind,
      config,
      shownConfig,
      places: places.map((place) => `${record.kind} ${place}`),
    });
  }
  return originals;
}

function likeness({ record, places, shownConfig }: Original, condition = record.condition ?? null): Likeness {
  return {
    id: record.id,
    places,
    settings: [
      record.name ?? null,
      record.connectionId ?? null,
      condition,
      record.abandoned ?? null,
      shownConfig,
    ],
  };
}

export function blocked(
  copy: Pick<DestinationCopy, 'sourceId' | 'label'>,
  problems: FieldProblem[],
): PlannedCopy {
  const { sourceId, label } = copy;
  return {
    sourceId,
    label,
    status: 'blocked',
    destinationId: null,
    problems: problems.slice(0, MOST_PROBLEMS),
  };
}

export async function planCopies(
  sources: SourceForm[],
  target: { definition: FormDefinition; present: Original[]; destinationCount: number },
): Promise<PlannedCopy[]> {
  const { definition } = target;
  const present = target.present.map((each) => likeness(each));
  let room = MOST_DESTINATIONS_PER_FORM - target.destinationCount;
  const plan: PlannedCopy[] = [];
  for (const { outcomes, chosen, originals } of sources) {
    const carried = originals.map((original) => ({
      original,
      ...carriedCondition(original.record.condition ?? null, outcomes, definition),
    }));
    const siblings = carried.map(({ original, condition }) => likeness(original, condition));
    const counterparts = findCounterparts(
      siblings,
      chosen.map(({ id }) => id),
      present,
    );
    for (const { id: sourceId, label } of chosen) {
      await giveWayIfDue();
      const copy = { sourceId, label, destinationId: null, problems: [] };
      const counterpart = counterparts.get(sourceId);
      const source = carried.find(({ original }) => original.record.id === sourceId);
      if (!source) plan.push(blocked(copy, [{ field: 'config', message: DAMAGED }]));
      else if (counterpart) {
        const isStored = target.present.some(({ record }) => record.id === counterpart.id);
        plan.push({
          ...copy,
          status: counterpart.isSame ? 'already_there' : 'similar',
          destinationId: isStored ? counterpart.id : null,
        });
      } else {
        const { original, condition } = source;
        const problems = [
          ...(original.kind.misfits?.(original.config, definition) ?? []),
          ...source.problems,
        ];
        if (room <= 0) problems.push({ field: '', message: FULL });
        if (problems.length > 0) plan.push(blocked(copy, problems));
        else {
          const id = newId();
          room--;
          // For a chosen destination of another form that is its twin.
          present.push({ ...likeness(original, condition), id });
          plan.push({ ...copy, status: 'ready', toMake: { id, original, condition } });
        }
      }
    }
  }
  return plan;
}
