// What the correction page says of files.
import type { ProblemDetails } from '@waybill/contracts';
import {
  answerFields,
  answerOf,
  fileLimitsOf,
  filesIn,
  parseAnswer,
  phrase,
  plainLabel,
  postedFile,
  takesFiles,
  type Field,
  type FormDefinition,
  type PlainPost,
  type UploadedFile,
} from '@waybill/domain';
import type { LiveForm } from '@waybill/submissions';
import { expectsFiles } from '../posted-files';
import { markup, type Html } from './html';

type Errors = NonNullable<ProblemDetails['errors']>;

const reasons = (errors: Errors) => errors.map(({ message }) => markup`<p class="error">${message}</p>`);

/** Read one by one, since there may be more than the field takes. */
function keptFiles(field: Field, { answers }: PlainPost, gone: string[] = []): UploadedFile[] {
  return [answerOf(answers, field.key)]
    .flat()
    .flatMap((value) => {
      const parsed = parseAnswer(field, value);
      return parsed && 'value' in parsed ? filesIn(parsed.value) : [];
    })
    .filter(({ id }) => !gone.includes(id));
}

function picker(definition: FormDefinition, field: Field, id: string, errors: Errors): Html {
  const { accept, maxFiles } = fileLimitsOf(field);
  const mayGoWithout = errors.every(({ code }) => code === 'file');
  const help = mayGoWithout && markup`<p>${phrase(definition, 'otherFileOrNone')}</p>`;
  return markup`<div class="reasons" id="${id}-help">${reasons(errors)}${help}</div>
    <input type="file" name="${field.key}" accept="${accept.join(',')}" ${maxFiles > 1 && 'multiple'} aria-labelledby="${id}" aria-describedby="${id}-help">`;
}

/**
 * For each file question, the files that are kept, why any was refused, and an input for others. A kept file is a
 * ticked box, so that it can make room for another.
 */
export function fileSections(
  form: LiveForm,
  post: PlainPost,
  { errors = [], goneFiles }: ProblemDetails,
): Html {
  const { definition } = form;
  const fields = answerFields(definition).filter(takesFiles);
  const pathOf = ({ key }: Field) => `answers.${key}`;
  const sections = fields.flatMap((field, i) => {
    const id = `file-${i}`;
    const own = errors.filter((error) => error.field === pathOf(field));
    const kept = keptFiles(field, post, goneFiles).map(
      (file) =>
        markup`<label class="choice"><input type="checkbox" name="${field.key}" value="${postedFile(file)}" checked> ${phrase(definition, 'fileAdded', { name: file.name || plainLabel(field.label) })}</label>`,
    );
    if (own.length + kept.length === 0) return [];
    return markup`<fieldset class="field"><legend id="${id}">${plainLabel(field.label)}</legend>${kept}${own.length > 0 && picker(definition, field, id, own)}</fieldset>`;
  });
  const unasked = errors.filter(
    (error) => error.code === 'file' && !fields.some((field) => pathOf(field) === error.field),
  );
  // Any other form's reason says this itself.
  const leftOut =
    unasked.length > 0 && expectsFiles(form) && markup`<p>${phrase(definition, 'fileLeftOut')}</p>`;
  return markup`${sections}${reasons(unasked)}${leftOut}`;
}
