import type { ProblemDetails } from '@waybill/contracts';
import {
  answerFields,
  answerOf,
  asksForNumber,
  baseLanguage,
  CARRIED_ATTRIBUTION_NAME,
  CARRIED_REDIRECT_NAME,
  choicesOf,
  detailsOf,
  HONEYPOT_NAME,
  IDENTITY_NAME,
  isHidden,
  KEY_LISTS,
  LANGUAGE_NAME,
  ownLanguage,
  OTHER_VALUE,
  otherInputs,
  phrase,
  scaleEndsText,
  takesOther,
  textFiller,
  takesFiles,
  writeNumber,
  type Field,
  type FormDefinition,
  type PlainPost,
  type TextPart,
} from '@waybill/domain';
import type { LiveForm } from '@waybill/submissions';
import type { FastifyReply } from 'fastify';
import { fileSections } from './correction-files';
import { markup, plainPage, type Html } from './html';
import { richHtml } from './rich-html';

interface Question {
  field: Field;
  message: string;
  /** What was posted cannot be trusted, so it must not come back by a mere click on Submit. */
  startsEmpty: boolean;
}

/** The values of an HTML form post, as this page posts them: numbers are in the form's language. */
function texts(value: unknown, { language }: FormDefinition): string[] {
  return [value ?? []]
    .flat()
    .map((item: unknown) => (typeof item === 'number' ? writeNumber(item, language) : String(item)));
}

interface Page {
  definition: FormDefinition;
  partsOf: (text: string) => TextPart[];
}

function control(
  { field, startsEmpty }: Question,
  id: string,
  typed: string[],
  { definition, partsOf }: Page,
): Html {
  const { key, description = '' } = field;
  const label = richHtml(partsOf(field.label));
  const notes = [description, scaleEndsText(field)].filter(Boolean).join('\n');
  const help = notes && markup`<p id="${id}-help">${richHtml(partsOf(notes))}</p>`;
  const state = markup`name="${key}" aria-invalid="true" aria-describedby="${help && `${id}-help `}${id}-error"`;
  // An answer that was given is not lost by oversight. Nobody need know what a hidden input held.
  const required = startsEmpty && !isHidden(field) && 'required';
  const start = startsEmpty ? [] : typed;
  const other = takesOther(field) && otherInputs(field, start);
  const [otherLabel, prompt] = [
    field.otherLabel || phrase(definition, 'other'),
    phrase(definition, 'otherAnswer'),
  ];
  const choices = choicesOf(field)?.concat(other ? { value: OTHER_VALUE, label: otherLabel } : []);
  const otherBox =
    other &&
    markup`<input type="text" dir="auto" value="${other.text}" placeholder="${prompt}" aria-label="${otherLabel}: ${prompt}" ${state}>`;
  const labelled = (box: Html) => markup`<label for="${id}">${label}</label>${help}${box}`;
  const group = (type: 'radio' | 'checkbox') => {
    const inputs = choices?.map(({ value, label: text }) => {
      const checked = (typed.includes(value) || (other && other.chosen.includes(value))) && 'checked';
      return markup`<label class="choice"><input type="${type}" value="${value}" ${state} ${checked} ${type === 'radio' && required}> ${text}</label>`;
    });
    return markup`<fieldset><legend>${label}</legend>${help}${inputs}${otherBox}</fieldset>`;
  };
  switch (detailsOf(field).html(field).control) {
    case 'checkbox':
      return markup`<label class="choice"><input type="checkbox" ${state}> ${label}</label>${help}`;
    case 'checkboxes':
      return group('checkbox');
    case 'radios':
    case 'select':
      return group('radio');
    case 'textarea':
      return labelled(
        markup`<textarea id="${id}" rows="5" ${state} ${required}>${start.join('\n')}</textarea>`,
      );
    // A file question has a section of its own.
    case 'file':
    case 'input':
    case 'hidden':
    case 'paragraph':
      if (choices) return group('radio');
      // A plain text box, since a typed one would discard the value that needs mending.
      return labelled(
        markup`<input id="${id}" type="text" dir="auto" value="${start.join(', ')}" ${state} ${required}>`,
      );
  }
}

/** By key. Undefined when an error is about something that this page cannot ask. */
function questionsFor(
  definition: FormDefinition,
  post: PlainPost,
  errors: NonNullable<ProblemDetails['errors']>,
): Map<string, Question> | undefined {
  const fields = new Map(answerFields(definition).map((field) => [field.key, field]));
  const questions = new Map<string, Question>();
  // Also when the refusal was for another reason, since these answers cannot be carried along.
  for (const { key, message } of post.errors) {
    const field = fields.get(key) ?? { key, type: 'hidden', label: key };
    questions.set(key, { field, message, startsEmpty: true });
  }
  for (const { field: path, message } of errors) {
    const key = path.replace(/^answers\./, '');
    if (questions.has(key)) continue;
    const field = fields.get(key);
    if (!field) return undefined;
    questions.set(key, { field, message, startsEmpty: false });
  }
  return questions;
}

function carriedInputs(definition: FormDefinition, post: PlainPost, asked: Map<string, Question>): Html[] {
  const numbers = answerFields(definition).filter(asksForNumber);
  const fileKeys = new Set(answerFields(definition).flatMap((field) => (takesFiles(field) ? field.key : [])));
  const values = {
    ...post.answers,
    ...post.utm,
    [HONEYPOT_NAME]: post.honeypot,
    [IDENTITY_NAME]: post.identity,
    ...(post.language && { [LANGUAGE_NAME]: post.language }),
    [KEY_LISTS.typed]: numbers.map(({ key }) => key).join(' '),
    // Mending one answer may make logic skip another question that this page shows.
    [KEY_LISTS.shown]: [...new Set([...post.shown, ...asked.keys()])].join(' '),
    // Also when it is empty, or this page would be taken for the one with the form.
    [CARRIED_ATTRIBUTION_NAME]: JSON.stringify(post.attribution ?? {}),
    _charset_: 'UTF-8',
  };
  return Object.entries(values)
    .filter(([key]) => !asked.has(key) && !fileKeys.has(key))
    .flatMap(([key, value]) =>
      texts(value, definition)
        .filter(Boolean)
        .map((text) => markup`<input type="hidden" name="${key}" value="${text}">`),
    );
}

/**
 * Asks again for the answers that were refused and carries the rest along, so that nobody has to trust the Back
 * button with them. Undefined when sending this form could not mend the problem.
 */
export function correctionPage(
  reply: FastifyReply,
  form: LiveForm,
  post: PlainPost,
  problem: ProblemDetails,
  carriedRedirect?: string,
): string | undefined {
  const { id, definition } = form;
  const { status, detail, errors = [] } = problem;
  const questions = questionsFor(
    definition,
    post,
    errors.filter(({ code }) => code !== 'file'),
  );
  if (!questions || (status === 400 && errors.length === 0)) return undefined;

  const page = { definition, partsOf: textFiller(definition, post.answers) };
  const controls = [...questions].map(([key, question], i) => {
    if (takesFiles(question.field)) return undefined;
    const typed = texts(answerOf(post.answers, key), definition);
    return markup`<div class="field">${control(question, `field-${i}`, typed, page)}
      <p class="error" id="field-${String(i)}-error">${question.message}</p></div>`;
  });
  const { title } = definition;
  const notSent = phrase(definition, 'sendFailed');
  const encoding = answerFields(definition).some(takesFiles) && markup` enctype="multipart/form-data"`;
  const body = markup`<form class="card" method="post" action="${reply.server.basePath}/f/${id}"${encoding}>
  ${title && markup`<h1>${title}</h1>`}
  <p>${notSent}</p>
  ${status === 429 && markup`<p class="error">${baseLanguage(ownLanguage(definition)) === 'en' ? detail : phrase(definition, 'tooManySubmissions')}</p>`}
  ${controls}${fileSections(form, post, problem)}
  ${carriedInputs(definition, post, questions)}
  ${carriedRedirect && markup`<input type="hidden" name="${CARRIED_REDIRECT_NAME}" value="${carriedRedirect}">`}
  <button class="button">${phrase(definition, 'submit')}</button>
</form>`;
  return plainPage(reply, definition, title || notSent, body);
}
