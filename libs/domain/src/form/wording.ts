import { CONTINUE_WORDING } from './continue-wording';
import { ENGINE_WORDING, filled, type PhraseValues } from './engine-wording';
import { LAYOUT_WORDING } from './layout-wording';
import { PAGE_WORDING } from './page-wording';
import { RULE_WORDING } from './rule-wording';
import { VIEW_WORDING } from './view-wording';

/** Everything the widget says in its own voice. A form may replace any of it. */
export const DEFAULT_WORDING = {
  ...VIEW_WORDING,
  chooseTime: 'Choose a time to meet.',
  openCalendar: 'Open the calendar',
  booked: 'Your meeting is booked.',
  bookingPending: 'Your meeting is requested, and not confirmed yet.',
  ...ENGINE_WORDING,
  ...RULE_WORDING,
  chooseFile: 'Choose a file',
  chooseFiles: 'Choose files',
  takePhoto: 'Take a photo',
  dropFiles: 'or drop or paste here',
  fileLimit: 'One file, up to {size} MB.',
  filesLimit: 'Up to {max} files, {size} MB each.',
  acceptedFiles: 'Accepted: {types}.',
  imageFiles: 'image',
  audioFiles: 'audio',
  videoFiles: 'video',
  textFiles: 'text',
  fileKilobytes: '{size} KB',
  fileMegabytes: '{size} MB',
  removeFile: 'Remove',
  fileUnreadable: 'This file cannot be read. It may be a folder, or have been moved.',
  fileCutOff: 'The upload was interrupted. Please add this file again.',
  fileTooLarge: 'This file is larger than {max} MB.',
  fileType: 'This type of file is not accepted. Use {types}.',
  emptyFile: 'This file is empty.',
  fileGone: '“{name}” is no longer stored. Please add it again.',
  fileAdded: '“{name}” is uploaded.',
  fileRemoved: '“{name}” is removed.',
  fileRetrying: 'Not uploaded yet. We are trying again.',
  fileLeftOut: 'Your answers will be sent without this file.',
  fileNotStored: 'This file cannot be stored just now.',
  sendWithoutFile: 'Continue without this file',
  otherFileOrNone: 'Choose another file, or send your answers without it.',
  unclearConsent: 'We could not tell whether “{answer}” means yes. Tick the box if you agree.',
  wrongEncoding:
    'This arrived as “{answer}”, because the page used a character encoding that it did not declare. Please enter it again.',
  language: 'Language',
  ...PAGE_WORDING,
  ...LAYOUT_WORDING,
  ...CONTINUE_WORDING,
};

export type Phrase = keyof typeof DEFAULT_WORDING;
export type Wording = Record<Phrase, string>;
export type { PhraseValues };

export function phrase(form: { wording?: Partial<Wording> }, name: Phrase, values?: PhraseValues): string {
  return filled(form.wording?.[name] || DEFAULT_WORDING[name], values);
}

/** A file's size in the units that its field's limit has: `340 KB`, `2.5 MB`. */
export function sizeText(
  bytes: number,
  write: (amount: number) => string = String,
  form: { wording?: Partial<Wording> } = {},
): string {
  const kilobytes = Math.ceil(bytes / 1024);
  return kilobytes < 1000
    ? phrase(form, 'fileKilobytes', { size: kilobytes })
    : phrase(form, 'fileMegabytes', { size: write(Math.round(kilobytes / 102.4) / 10) });
}
