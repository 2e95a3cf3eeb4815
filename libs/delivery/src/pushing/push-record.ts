import { mapTexts, variablesIn } from '@waybill/contracts';
import type { PlannedDestination } from './destination-plan';
import { configState } from './destination-state';
import { asStored } from './file-configs';
import type { PushRecord } from './form-state';
import { valueAt } from './members';
import type { PushPlan } from './push-plan';
import { writtenOf } from './push-report';
import { takesVariables } from './read-push-file';

/** A destination that has been set up, and has only to be stored. */
export interface ReadyDestination extends PlannedDestination {
  id: string;
  /** Its whole config, new or as it was. */
  config: unknown;
}

export function recordOf(plan: PushPlan, ready: ReadyDestination[]): PushRecord {
  const { definition, destinations, pulled, ...written } = plan.request.file;
  const addresses: PushRecord['addresses'] = [];
  mapTexts({ definition }, (text, path) => {
    if (text.includes('${') && takesVariables(path) && variablesIn(text).length > 0)
      addresses.push([String(valueAt(plan.file, path)), text]);
  });
  const extra = plan.request.prune ? [] : plan.extra;
  return asStored({
    version: plan.version,
    settings: plan.settings,
    written,
    addresses,
    supplied: variablesIn(destinations)
      .filter((name) => !plan.kept.includes(name))
      .sort(),
    destinations: [
      ...ready.map((each) => ({
        id: each.id,
        written: writtenOf(plan, each),
        asked: each.asked,
        state: { ...each.wanted, ...configState(each.wanted.kind, each.config) },
      })),
      // In case the file takes one of them back.
      ...extra.flatMap(({ pushed }) => pushed ?? []),
    ],
    extraIds: extra.map(({ record }) => record.id),
  });
}
