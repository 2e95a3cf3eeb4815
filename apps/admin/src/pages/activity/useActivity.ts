import { watch } from 'vue';
import { invalidate } from '../../queries/cache';
import { activityQuery } from '../../queries/deliveries';
import { keys } from '../../queries/keys';
import { useApiQuery } from '../../queries/useApiQuery';
import { useCurrentForm } from '../form/current-form';

/** The open form's activity, polled. It keeps the mark on the Activity tab true, which comes with the form. */
export function useActivity(every: number) {
  const { form } = useCurrentForm();
  const activity = useApiQuery(() => activityQuery(form.value.id), { every });
  watch(
    () => activity.data?.destinations.some(({ status }) => status === 'needs_attention'),
    (needed) => needed !== (form.value.health === 'needs_attention') && invalidate(keys.form),
  );
  return activity;
}
