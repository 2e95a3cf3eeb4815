import { rateLimitWait } from './retry-schedule';
import type { Verdict } from './state';

/** How rate limits are holding back a whole destination. */
export interface Hold {
  heldUntil: number | null;
  holdsInARow: number;
}

/** Where these attempts, which ended together, leave their destination's hold. */
export function holdAfter(hold: Hold, verdicts: Verdict[], now: number): Hold {
  const asked = verdicts.flatMap((verdict) => (verdict.type === 'rate_limited' ? verdict.waitMs : []));
  const earlier = asked.length === verdicts.length ? hold.holdsInARow : 0;
  if (asked.length === 0) return { heldUntil: hold.heldUntil, holdsInARow: earlier };
  // The attempts that were in flight when a hold began met the same limit, not another.
  const isHeld = (hold.heldUntil ?? 0) > now;
  const holdsInARow = isHeld ? Math.max(earlier, 1) : earlier + 1;
  const until = now + rateLimitWait(Math.max(...asked), holdsInARow);
  return { heldUntil: Math.max(hold.heldUntil ?? 0, until), holdsInARow };
}

/** After two holds in a row, one attempt at a time finds out whether the limit has lifted. */
export function isProbing({ holdsInARow }: Pick<Hold, 'holdsInARow'>): boolean {
  return holdsInARow >= 2;
}
