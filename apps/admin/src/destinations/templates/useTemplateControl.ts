import { onMounted } from 'vue';
import { aroundCursor, textInsertion, typeInto, type TextControl } from './insertion';
import type { Placeholder } from './placeholders';
import { straightenTags } from './straighten-tags';

/** What every box for a text template does: it takes placeholders at its cursor, and mends curled quotes in them. */
export function useTemplateControl(control: () => TextControl | null | undefined) {
  function withControl(act: (element: TextControl) => void) {
    const element = control();
    if (element) act(element);
  }

  // Until someone places the cursor, a placeholder goes after the text.
  onMounted(() => withControl((element) => (element.selectionStart = element.value.length)));

  return {
    type: (text: string) => withControl((element) => typeInto(element, text)),
    insert: ({ name }: Placeholder) =>
      withControl((element) => typeInto(element, textInsertion(name, aroundCursor(element)))),
    /** For the capture phase of `input`, which comes before `v-model` reads the text. */
    straighten: (event: Event) =>
      withControl((element) => {
        const { value, selectionStart, selectionEnd } = element;
        const straight = straightenTags(value);
        if (straight === value || (event as InputEvent).isComposing) return;
        element.value = straight;
        element.setSelectionRange(selectionStart, selectionEnd);
      }),
  };
}
