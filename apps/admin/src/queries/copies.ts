import { defineQueryOptions } from '@pinia/colada';
import { MOST_COPIES_AT_ONCE, type FormCopies } from '@waybill/contracts';
import { api } from '../api/client';
import { invalidate } from './cache';
import { keys } from './keys';

/** A copy may have to ask a provider for each form, and no request should take long. */
const FORMS_A_REQUEST = 25;

interface Choice {
  destinationIds: string[];
  formIds: string[];
}

async function copyInParts({ destinationIds, formIds }: Choice, dryRun: boolean): Promise<FormCopies[]> {
  const size = Math.min(FORMS_A_REQUEST, Math.floor(MOST_COPIES_AT_ONCE / destinationIds.length));
  const forms: FormCopies[] = [];
  for (let start = 0; start < formIds.length; start += size) {
    const body = { destinationIds, formIds: formIds.slice(start, start + size), dryRun };
    forms.push(...(await api.post('/api/v1/destinations/copy', { body })).forms);
  }
  return forms;
}

const COPY_PLAN = [...keys.destinations, 'copy-plan'];

export const copyPlanQuery = defineQueryOptions((choice: Choice) => ({
  key: [...COPY_PLAN, choice.destinationIds.join(), choice.formIds.join()],
  query: () => copyInParts(choice, true),
}));

/** After a failure the plan is loaded again, as the earlier parts have been copied. */
export async function copyDestinations(choice: Choice): Promise<FormCopies[]> {
  try {
    return await copyInParts(choice, false);
  } catch (error) {
    void invalidate(COPY_PLAN, keys.forms);
    throw error;
  }
}
