import type { Trigger } from '@waybill/domain';

export function triggerWords(triggerOn: Trigger[]): string {
  if (!triggerOn.includes('partial')) return 'Complete responses';
  return triggerOn.includes('complete') ? 'Partial and complete responses' : 'Partial responses';
}
