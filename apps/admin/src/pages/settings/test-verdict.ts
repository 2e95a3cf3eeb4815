import type { DeliveryDetail, DestinationCard } from '@waybill/contracts';
import { isPending } from '@waybill/domain';
import { duration } from '../../format/time';
import type { Tone } from '../../ui';

interface TestVerdict {
  tone: Tone;
  title: string;
  text: string;
  busy?: boolean;
}

interface Circumstances {
  noWorker: boolean;
  card?: Pick<DestinationCard, 'paused' | 'heldUntil'>;
}

function whileWaiting({ noWorker, card }: Circumstances, delivery?: DeliveryDetail): TestVerdict {
  const held = (text: string): TestVerdict => ({ tone: 'warning', title: 'Test queued, not sent yet', text });
  if (noWorker) return held('No worker is running. The test goes out when one starts.');
  if (card?.paused)
    return held('This destination is paused. Resume it on the Activity page to send the test.');
  if (card?.heldUntil)
    return held('The destination asked Waybill to slow down. The test goes out after that wait.');
  if (delivery?.waitsFor === 'rate_limit')
    return held('The rate limit has been reached. The test goes first when it allows another attempt.');
  return { tone: 'neutral', title: 'Sending the test…', text: 'Waiting for the result.', busy: true };
}

/** What to tell someone who pressed "Send test". Only a delivered row counts as success. */
export function testVerdict(delivery: DeliveryDetail | undefined, circumstances: Circumstances): TestVerdict {
  if (!delivery || isPending(delivery.status)) return whileWaiting(circumstances, delivery);
  // An error may end in the receiver's own words, without a full stop.
  const text = [delivery.error?.replace(/[^.!?…]$/, '$&.'), delivery.advice].filter(Boolean).join(' ');
  if (delivery.status === 'skipped') return { tone: 'warning', title: 'Test skipped', text };
  if (delivery.status === 'failed') return { tone: 'danger', title: 'Test failed', text };

  const took = delivery.transcript.at(-1)?.durationMs ?? null;
  const answer = delivery.lastHttpStatus ? `Answered ${delivery.lastHttpStatus}` : 'Accepted';
  const timing = took === null ? '' : ` in ${duration(took)}`;
  const result = `${answer}${timing}.`;
  return delivery.warning
    ? { tone: 'warning', title: 'Test delivered, with a warning', text: `${result} ${delivery.warning}` }
    : { tone: 'success', title: 'Test delivered', text: result };
}
