import type { PresetName } from '@waybill/contracts';
import type { Trigger } from '@waybill/domain';
import type { DestinationDraft } from '../draft';

/** What was typed for a webhook, on its way to a preset's dialog. An address is a secret, so the URL cannot carry it. */
export interface CarriedOver extends Pick<
  DestinationDraft,
  'name' | 'retry' | 'condition' | 'ordered' | 'rateLimit' | 'abandoned'
> {
  inputs: Record<string, string>;
  triggerOn: Trigger[];
}

const waiting = new Map<PresetName, CarriedOver>();

export function carryOver(preset: PresetName, typed: CarriedOver): void {
  waiting.set(preset, typed);
}

export function takeCarriedOver(preset: PresetName): CarriedOver | undefined {
  const typed = waiting.get(preset);
  waiting.delete(preset);
  return typed;
}
