import { formFrameSources, type AbandonedTrigger, type FormDefinition, type Trigger } from '@waybill/domain';
import { abandonedWords } from './abandoned';

export function hasScheduler(definition: FormDefinition): boolean {
  return formFrameSources(definition).length > 0;
}

function responseWords(triggerOn: Trigger[]): string | undefined {
  if (!triggerOn.includes('partial'))
    return triggerOn.includes('complete') ? 'Complete responses' : undefined;
  return triggerOn.includes('complete') ? 'Partial and complete responses' : 'Partial responses';
}

export function triggerWords(triggerOn: Trigger[], abandoned?: AbandonedTrigger | null): string {
  if (abandoned?.only) return abandonedWords(abandoned);
  if (abandoned) return `${triggerWords(triggerOn)}; ${abandonedWords(abandoned).toLowerCase()}`;
  const responses = responseWords(triggerOn);
  if (!responses) return 'Bookings';
  return triggerOn.includes('booking') ? `${responses}, and bookings` : responses;
}
