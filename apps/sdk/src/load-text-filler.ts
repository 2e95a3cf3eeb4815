import type { TextPart } from '@waybill/domain';
import type { FormSnapshot } from '@waybill/form-engine';

/** For a page without `useForm`. What it gives splits a text of the form into parts, and fills its quotes. */
export async function loadTextFiller(): Promise<(snapshot: FormSnapshot, text: string) => TextPart[]> {
  const { fillerOf } = await import('./headless/texts');
  return (snapshot, text) => fillerOf(snapshot)(text);
}
