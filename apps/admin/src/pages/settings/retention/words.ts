import type { ExpiredCount, FormRetention, KeptReason } from '@waybill/contracts';
import { count, plural } from '../../../format/numbers';

export const KEPT_BECAUSE: Record<KeptReason, string> = {
  failed: 'with a failed delivery, until it is retried or dismissed',
  waiting: 'with a delivery that is still on its way',
  toBeAbandoned: 'still to be sent as abandoned',
  purgedFailure: 'whose failed delivery was purged from Activity undelivered',
  unknownHistory: 'with no record of arriving, from before Waybill kept track of purged failures',
  meeting: 'with a meeting that is still ahead',
  link: 'with a link to continue that still works',
};

export const sumOf = (counts: Record<string, number>) =>
  Object.values(counts).reduce((sum, each) => sum + each, 0);

export const isOn = ({ days, partialDays, spamDays }: FormRetention) =>
  (days ?? partialDays ?? spamDays) !== null;

export function isShorter(before: FormRetention, after: FormRetention): boolean {
  return (['days', 'partialDays', 'spamDays'] as const).some(
    (name) => (after[name] ?? after.days ?? Infinity) < (before[name] ?? before.days ?? Infinity),
  );
}

export function whatIsRemoved({ removable, kept }: ExpiredCount): string {
  const kinds = [
    [removable.complete, 'complete'],
    [removable.partial, 'partial'],
    [removable.spam, 'in Spam'],
  ] as const;
  const parts = kinds.flatMap(([number, kind]) => (number > 0 ? `${count(number)} ${kind}` : []));
  const now =
    parts.length > 0
      ? `Removal begins within a minute, files included: ${parts.join(', ')}.`
      : 'No response is removed now.';
  const held = sumOf(kept);
  const spared =
    held > 0 ? ` ${plural(held, 'response')} of that age ${held === 1 ? 'is' : 'are'} kept for now.` : '';
  return `${now}${spared} Others are removed as they reach their time. This cannot be undone.`;
}
