import type { Field, UploadedFile } from '../form/definition';
import { fileLimitsOf } from '../form/files';
import { FORM_LIMITS } from '../form/limits';
import { problemAt, type DefinitionProblem } from '../form/problems';
import { itemsIn } from '../form/text';
import type { FieldTypeCore, FieldTypeDetails, InputReader } from './field-type';
import { displayAsStored } from './shared/display';

const ID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;

/** An id, or what `postedFile` writes. */
function fromText(text: string): object {
  const [id, name] = text.split('/', 2);
  return { id, name };
}

/** Only the id counts. Before it stores the answer, the server replaces the rest with what it knows of that upload. */
function toFile(item: unknown): UploadedFile | undefined {
  const { id, name, size, type, url } = Object(typeof item === 'string' ? fromText(item) : item) as Record<
    string,
    unknown
  >;
  if (typeof id !== 'string' || !ID.test(id)) return undefined;
  const text = (value: unknown) => (typeof value === 'string' ? value : '');
  return {
    id,
    name: text(name),
    size: Number.isFinite(size) ? Number(size) : 0,
    type: text(type),
    url: text(url),
  };
}

const read: InputReader = (raw, field) => {
  const given = itemsIn(raw).filter((item) => item !== undefined && item !== null && item !== '');
  const files = new Map<string, UploadedFile>();
  for (const file of given.map(toFile)) {
    if (!file) return { problem: 'invalidFile' };
    files.set(file.id, file);
  }
  const max = fileLimitsOf(field).maxFiles;
  if (files.size > max) return { problem: 'tooManyFiles', values: { max } };
  return files.size > 0 ? { value: [...files.values()] } : undefined;
};

const ACCEPTED_TYPE = /^(?:(?:\.[a-z\d]+)+|[a-z]+\/(?:\*|[\w.+-]+))$/;

function problems(field: Field): DefinitionProblem[] {
  const { maxFiles, maxMegabytes, accept } = fileLimitsOf(field);
  const { filesInField, fileMegabytes } = FORM_LIMITS;
  if (!Number.isInteger(maxFiles) || maxFiles < 1 || maxFiles > filesInField)
    return problemAt('maxFiles', `Use a whole number from 1 to ${filesInField}.`);
  if (maxMegabytes <= 0 || maxMegabytes > fileMegabytes)
    return problemAt('maxMegabytes', `Use a number of megabytes above 0, up to ${fileMegabytes}.`);
  const unknown = accept.find((type) => !ACCEPTED_TYPE.test(type));
  return unknown === undefined
    ? []
    : problemAt('accept', `"${unknown}" is neither an extension like .pdf nor a type like image/*.`);
}

export const core: FieldTypeCore = {
  kind: 'files',
  read,
  compare: () => false,
};

export const details: FieldTypeDetails = {
  settings: ['required', 'description', 'points', 'maxFiles', 'maxMegabytes', 'accept'],
  problems,
  operators: ['answered', 'not_answered'],
  choices: null,
  display: displayAsStored,
  sample: () => [
    {
      id: '00000000-0000-4000-8000-000000000000',
      name: 'sample.pdf',
      size: 1024,
      type: 'application/pdf',
      url: 'https://example.com/files/sample.pdf',
    },
  ],
  html: (field) => {
    const { accept, maxFiles } = fileLimitsOf(field);
    return {
      control: 'file',
      attributes: {
        type: 'file',
        ...(accept.length > 0 && { accept: accept.join(',') }),
        ...(maxFiles > 1 && { multiple: '' }),
      },
    };
  },
  settlePosted: null,
};
