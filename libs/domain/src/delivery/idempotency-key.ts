import type { Phase } from '../form';

export interface KeyParts {
  submissionId: string;
  phase: Phase | 'abandoned';
  kind: string;
  /** Given when the destination is added to its form; never reused or shifted. */
  index: number;
  /** 0 for the original delivery, then 1, 2, … for each Re-send. */
  resend: number;
}

export function submissionKey({ submissionId, phase, kind, index, resend }: KeyParts): string {
  const key = `submission:${submissionId}:${phase}:${kind}:${index}`;
  return resend > 0 ? `${key}:resend:${resend}` : key;
}

/** `resend` counts the booking's changes. */
export function bookingKey({ submissionId, kind, index, resend }: Omit<KeyParts, 'phase'>): string {
  const key = `submission:${submissionId}:booking:${kind}:${index}`;
  return resend > 0 ? `${key}:change:${resend}` : key;
}

export function testKey(deliveryId: string): string {
  return `test:${deliveryId}`;
}
