import { layOut } from '@waybill/destinations';
import { LINK_DAYS, phrase, type FormDefinition } from '@waybill/domain';

/** Anyone can have this mailed to anyone, so it holds only our words and those of the form's author. */
export function linkLetter(
  shown: FormDefinition,
  url: string,
): { subject: string; text: string; html: string } {
  const { title } = shown;
  return {
    subject: title ? phrase(shown, 'laterMailSubjectTitled', { title }) : phrase(shown, 'laterMailSubject'),
    ...layOut([
      ...(title ? [{ type: 'heading' as const, text: title }] : []),
      { type: 'paragraph', text: phrase(shown, 'laterMailBody') },
      { type: 'link', label: phrase(shown, 'laterMailButton'), url },
      { type: 'paragraph', text: phrase(shown, 'laterMailNote', { days: LINK_DAYS }) },
    ]),
  };
}
