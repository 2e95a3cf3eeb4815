// What a view says about files, in the form's wording.
import {
  acceptedTypesText,
  fileLimitsOf,
  phrase,
  writeNumber,
  type Appearance,
  type PublicField,
} from '@waybill/domain';
import type { AddedFile } from '../controller-types';

const STANDINGS = { uploading: 'uploading', retrying: 'fileRetrying', leftOut: 'fileLeftOut' } as const;

export function fileLimitsText(form: Appearance, field: PublicField): string {
  const { maxFiles: max, maxMegabytes } = fileLimitsOf(field);
  const size = writeNumber(maxMegabytes, form.language);
  const types = acceptedTypesText(field, form);
  const limit = phrase(form, max === 1 ? 'fileLimit' : 'filesLimit', { max, size });
  return types ? `${limit} ${phrase(form, 'acceptedFiles', { types })}` : limit;
}

/** Why a file is not stored. Undefined for one that is. */
export function whyNotStored(form: Appearance, { status, problem = '' }: AddedFile): string | undefined {
  if (status === 'stored') return undefined;
  return status === 'failed' ? problem : phrase(form, STANDINGS[status]);
}

/** Its name and how it stands. */
export function fileStatusText(form: Appearance, file: AddedFile): string {
  const { name } = file;
  const why = whyNotStored(form, file);
  return why === undefined ? phrase(form, 'fileAdded', { name }) : `${name}: ${why}`;
}
