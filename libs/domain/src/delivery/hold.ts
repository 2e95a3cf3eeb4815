import { rateLimitWait } from './retry-schedule';
import type { Verdict } from './state';

/** How rate limits are holding back a whole destination. */
export interface Hold {
  heldUntil: number | null;
  holdStreak: number;
}

/** Where these attempts, which ended together, leave their destination's hold. */
export function holdAfter(hold: Hold, verdicts: Verdict[], now: number): Hold {
  const asked = verdicts.flatMap((verdict) => (verdict.type === 'rate_limited' ? verdict.waitMs : []));
  const earlier = asked.length === verdicts.length ? hold.holdStreak : 0;
  if (asked.length === 0) return { heldUntil: hold.heldUntil, holdStreak: earlier };
  // The attempts that were in flight when a hold began met the same limit, not another.
  const isHeld = (hold.heldUntil ?? 0) > now;
  const holdStreak = isHeld ? Math.max(earlier, 1) : earlier + 1;
  const until = now + rateLimitWait(Math.max(...asked), holdStreak);
  return { heldUntil: Math.max(hold.heldUntil ?? 0, until), holdStreak };
}

/** After two holds in a row, one attempt at a time finds out whether the limit has lifted. */
export function isProbing({ holdStreak }: Pick<Hold, 'holdStreak'>): boolean {
  return holdStreak >= 2;
}
