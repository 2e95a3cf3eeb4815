import { respondentPaths } from '@waybill/contracts';
import { computed, type ComputedRef } from 'vue';
import { useCurrentForm } from '../pages/form/current-form';
import { overviewQuery } from '../queries/submissions';
import { useApiQuery } from '../queries/useApiQuery';

/** What a destination can be given of the form's verified respondents. Empty for a form that has no use for them. */
export function useRespondentPaths(): ComputedRef<string[]> {
  const { form } = useCurrentForm();
  const overview = useApiQuery(overviewQuery({ formId: form.value.id, spam: false }));
  return computed(() => {
    const { requireIdentity, onePerRespondent } = form.value;
    const isSigned = requireIdentity || onePerRespondent || overview.data?.signed;
    return isSigned ? respondentPaths(overview.data?.traits ?? []) : [];
  });
}
