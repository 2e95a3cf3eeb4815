import type { ShownCustomRequest } from '@waybill/contracts';
import { computed, reactive, ref, watch } from 'vue';
import { lineAt, readBody, writeBody } from './read-body';
import { readFormBody } from './read-form-body';

const BODY_FIELD = 'config.body';

/** The body as it is typed. The config follows whenever the text can be read, and the text is never rewritten. */
export function useBodyText(config: () => ShownCustomRequest) {
  const text = ref(writeBody(config().body));
  const isSent = computed(() => config().method !== 'GET');
  const reading = computed(() => (config().format === 'form' ? readFormBody : readBody)(text.value));

  watch([reading, isSent], ([now]) => {
    if (!isSent.value) config().body = null;
    else if ('body' in now) config().body = now.body;
  });

  const mistake = computed(() => {
    if (!isSent.value || 'body' in reading.value) return undefined;
    const line = lineAt(text.value, reading.value.offset);
    return { line, message: `Line ${line}: ${reading.value.problem}` };
  });

  /** The line of the value that a server's problem names. */
  function lineOf(field: string): number | undefined {
    if (!field.startsWith(`${BODY_FIELD}.`) || !('offsets' in reading.value)) return undefined;
    const offset = reading.value.offsets.get(field.slice(BODY_FIELD.length + 1));
    return offset === undefined ? undefined : lineAt(text.value, offset);
  }

  return reactive({ text, isSent, mistake, lineOf });
}

export type BodyText = ReturnType<typeof useBodyText>;
