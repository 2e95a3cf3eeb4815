import { formFrameSources, type FormDefinition, type Trigger } from '@waybill/domain';

export function hasScheduler(definition: FormDefinition): boolean {
  return formFrameSources(definition).length > 0;
}

function responseWords(triggerOn: Trigger[]): string | undefined {
  if (!triggerOn.includes('partial'))
    return triggerOn.includes('complete') ? 'Complete responses' : undefined;
  return triggerOn.includes('complete') ? 'Partial and complete responses' : 'Partial responses';
}

export function triggerWords(triggerOn: Trigger[]): string {
  const responses = responseWords(triggerOn);
  if (!responses) return 'Bookings';
  return triggerOn.includes('booking') ? `${responses}, and bookings` : responses;
}
