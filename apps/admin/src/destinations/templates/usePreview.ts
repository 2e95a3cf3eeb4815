import { refDebounced } from '@vueuse/core';
import { computed, shallowRef, watch } from 'vue';
import { useCurrentForm } from '../../pages/form/current-form';
import { previewQuery, type PreviewRequest } from '../../queries/previews';
import { useApiQuery } from '../../queries/useApiQuery';

const TYPING_PAUSE_MS = 350;

/** Follows settings as they are typed. The last result stays until the next has come, so that nothing jumps. */
export function usePreview(request: () => PreviewRequest | undefined) {
  const { form } = useCurrentForm();
  // As text, which changes with every part of the settings and is not edited afterwards.
  const typed = computed(() => JSON.stringify(request()) as string | undefined);
  const settled = refDebounced(typed, TYPING_PAUSE_MS);
  const query = useApiQuery(() =>
    settled.value ? previewQuery({ formId: form.value.id, body: JSON.parse(settled.value) }) : undefined,
  );

  const result = shallowRef(query.data);
  watch(
    () => query.data,
    (fresh) => (result.value = fresh ?? result.value),
  );
  const isBehind = computed(() => typed.value !== settled.value || !query.data);
  return { query, result, isBehind };
}
