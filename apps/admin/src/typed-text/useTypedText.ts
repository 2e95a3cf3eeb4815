import { ref, watch, type Ref } from 'vue';
import type { ParsedText } from './readers';
import type { Unreadable } from './unreadable';

/**
 * The text of a box whose value is not simply that text. Readable text sets the value at once. Unreadable text puts
 * back the value from before the typing began, because what was read on the way (the 5 of `5k`) was never meant.
 */
export function useTypedText<Value>(
  value: Ref<Value | undefined>,
  unreadable: Ref<Unreadable | undefined>,
  read: (text: string) => ParsedText<Value>,
  write: (value: Value) => string = String,
) {
  const written = () => unreadable.value?.text ?? (value.value === undefined ? '' : write(value.value));
  const text = ref(written());
  let typing: { valueBefore: Value | undefined } | undefined;

  function showsModel(): boolean {
    const reading = read(text.value);
    if ('problem' in reading) return unreadable.value?.text === text.value;
    return !unreadable.value && reading.value === value.value;
  }

  function settle() {
    typing = undefined;
    text.value = written();
  }

  // An undo, or a row that moved, changes the model from outside.
  watch([value, unreadable], () => {
    if (!typing || !showsModel()) settle();
  });

  function edit(typed = '') {
    typing ??= { valueBefore: value.value };
    text.value = typed;
    const reading = read(typed);
    unreadable.value = 'problem' in reading ? { text: typed, problem: reading.problem } : undefined;
    value.value = 'problem' in reading ? typing.valueBefore : reading.value;
  }

  /** A box that is left shows its value as it was read. Going to another window does not leave it. */
  function leave({ target }: FocusEvent) {
    if (target !== document.activeElement) settle();
  }

  return { text, edit, leave };
}
