import type { RecoveryProgress, TroubleGroup } from '@waybill/contracts';
import { count, deliveries, plural } from '../../format/numbers';
import type { Tone } from '../../ui';

export interface RepairWords {
  tone: Tone;
  title: string;
  text: string;
}

const areOf = (amount: number) => plural(amount, 'delivery is', 'deliveries are');

export function wordsWhileRunning({ total, remaining, paused, slowed }: RecoveryProgress): RepairWords {
  const done = `${count(total - remaining - paused)} of ${deliveries(total)}`;
  return slowed
    ? {
        tone: 'warning',
        title: 'Repairing slowly',
        text: `${done} tried. A receiver is failing again, or has asked for a wait.`,
      }
    : { tone: 'accent', title: 'Repairing', text: `${done} sent. It goes on if you close this page.` };
}

/** To be sent is not to arrive, so the end is told by what is left of the groups that were repaired. */
export function wordsAtEnd({ total, paused }: RecoveryProgress, groupsLeft: TroubleGroup[]): RepairWords {
  const troubled = groupsLeft.filter(({ cause }) => cause !== 'paused');
  const sum = (key: 'failedCount' | 'waitingCount') => troubled.reduce((all, group) => all + group[key], 0);
  const [failed, retrying] = [sum('failedCount'), Math.max(0, sum('waitingCount') - paused)];
  const left = [
    failed > 0 && `${areOf(failed)} still undelivered.`,
    retrying > 0 && `${areOf(retrying)} still being tried.`,
    paused > 0 && `${areOf(paused)} held by a pause.`,
  ].filter((sentence) => sentence !== false);
  // A recovery ends when it lets go of its last deliveries, which a slow receiver has yet to answer.
  if (retrying > 0 && left.length === 1)
    return { tone: 'accent', title: 'Waiting for the last deliveries', text: left.join(' ') };
  if (left.length > 0)
    return { tone: 'warning', title: 'Not everything has arrived yet', text: left.join(' ') };
  const sent = `${plural(total, 'delivery was', 'deliveries were')} sent, and nothing is left.`;
  return { tone: 'success', title: 'Repair finished', text: sent };
}
