import {
  answerFields,
  answerItems,
  asksForNumber,
  choicesOf,
  detailsOf,
  directionOf,
  HONEYPOT_NAME,
  inLanguage,
  isHidden,
  isTranslated,
  KEY_LISTS,
  LANGUAGE_NAME,
  ownLanguage,
  isRich,
  OTHER_VALUE,
  parseAnswer,
  phrase,
  scaleEndsText,
  takesFiles,
  takesOther,
  writeNumber,
  type Field,
  type FormDefinition,
} from '@waybill/domain';
import escape from 'escape-html';
import { richMarkup } from './rich-markup';
import { tag, type Attributes } from './snippets';

const indented = (lines: string[]) => lines.map((line) => `  ${line}`);

const textMarkup = (text: string) => (isRich(text) ? richMarkup(text) : escape(text));

/** No line for a text that is blank. */
function element(name: string, text: string | undefined, attributes: Attributes = {}): string[] {
  return text ? [`${tag(name, attributes)}${textMarkup(text).replaceAll('\n', '<br>')}</${name}>`] : [];
}

function keyList(name: string, fields: Field[]): string[] {
  const value = fields.map(({ key }) => key).join(' ');
  return value ? [tag('input', { type: 'hidden', name, value })] : [];
}

// Any rule of the page outranks `hidden`, and its Content Security Policy may forbid `style`, so the trap has both.
const UNSEEN = { hidden: true, style: 'display: none !important' };
const TRAP = [
  '<!-- Only spam robots fill this in. -->',
  tag('div', UNSEEN),
  `  ${tag('input', { name: HONEYPOT_NAME, ...UNSEEN, tabindex: -1, autocomplete: 'off' })}`,
  '</div>',
];

/** The whole form on one page, as markup that needs no script. */
export function htmlSnippet(action: string, definition: FormDefinition): string {
  const { steps, title, description, language, direction } = definition;
  const inputs = answerFields(definition);
  // Plain HTML cannot hide a question. So the browser must not demand or fill in one that logic may skip, and the
  // server must not drop its answer.
  const conditional = steps.flatMap((step) =>
    step.fields.filter((field) => [step, field].some(({ showIf, hideIf }) => showIf ?? hideIf)),
  );
  const questions = steps.flatMap((step) => [
    ...element('h3', step.title),
    ...element('p', step.description),
    ...step.fields.flatMap((field) =>
      markup(
        conditional.includes(field) && !isHidden(field)
          ? { ...field, required: false, defaultValue: undefined }
          : field,
        definition,
      ),
    ),
  ]);
  const dir = (language ?? direction) && directionOf(definition);
  // Without it, a browser posts only the names of files.
  const enctype = inputs.some(takesFiles) ? 'multipart/form-data' : undefined;
  return [
    tag('form', { action, method: 'post', enctype, 'accept-charset': 'utf-8', lang: language, dir }),
    ...indented([
      ...element('h2', title),
      ...element('p', description),
      ...questions,
      ...keyList(KEY_LISTS.typed, inputs.filter(asksForNumber)),
      ...keyList(
        KEY_LISTS.shown,
        inputs.filter((field) => !isHidden(field) && conditional.includes(field)),
      ),
      tag('input', { type: 'hidden', name: '_charset_' }),
      ...(isTranslated(definition)
        ? [tag('input', { type: 'hidden', name: LANGUAGE_NAME, value: ownLanguage(definition) })]
        : []),
      ...TRAP,
      ...element('button', phrase(inLanguage(definition), 'submit')),
    ]),
    '</form>',
  ].join('\n');
}

/** The field's default as its controls hold it: a text, or the values of its options. */
function startingValues(field: Field, language?: string): string[] {
  const parsed = parseAnswer(field, field.defaultValue, language);
  if (!parsed || 'problem' in parsed) return [];
  return typeof parsed.value === 'number'
    ? [writeNumber(parsed.value, language)]
    : answerItems(field, parsed.value).map(({ value }) => value);
}

function scaleEnds(field: Field): string {
  const ends = scaleEndsText(field);
  return ends && ` (${escape(ends)})`;
}

function markup(field: Field, definition: FormDefinition): string[] {
  const { key: name, required, placeholder, autocomplete } = field;
  const otherLabel = field.otherLabel || phrase(definition, 'other');
  const options = [
    ...(choicesOf(field) ?? []),
    ...(takesOther(field) ? [{ value: OTHER_VALUE, label: otherLabel }] : []),
  ];
  const prompt = phrase(definition, 'otherAnswer');
  const otherBox = takesOther(field)
    ? [tag('input', { type: 'text', name, placeholder: prompt, 'aria-label': `${otherLabel}: ${prompt}` })]
    : [];
  const label = textMarkup(field.label) + scaleEnds(field);
  const start = startingValues(field, definition.language);
  const helpId = field.description && `waybill-${name}-help`;
  const help = element('p', field.description, { id: helpId });
  const described = { 'aria-describedby': helpId || undefined };
  const common = { name, autocomplete, required, ...described };
  const labelled = (...control: string[]) => [`<label>${label}`, ...indented(control), '</label>', ...help];
  const html = detailsOf(field).html(field);
  switch (html.control) {
    case 'paragraph':
      return [...element('p', field.label), ...element('p', field.description)];
    case 'hidden':
      return [tag('input', { type: 'hidden', name, value: start[0] ?? '' })];
    case 'textarea':
      return labelled(`${tag('textarea', { ...common, placeholder })}${escape(start[0] ?? '')}</textarea>`);
    case 'checkbox':
      return [
        `<label>${tag('input', { type: 'checkbox', name, required, ...described })} ${label}</label>`,
        ...help,
      ];
    case 'select': {
      const choices = [{ value: '', label: placeholder ?? '' }, ...options].map(
        ({ value, label: text }) =>
          `${tag('option', { value, selected: start.includes(value) })}${escape(text)}</option>`,
      );
      return [...labelled(tag('select', common), ...indented(choices), '</select>'), ...otherBox];
    }
    case 'radios':
    case 'checkboxes': {
      const box = html.control === 'radios' ? { type: 'radio', name, required } : { type: 'checkbox', name };
      const choices = options.map(
        ({ value, label: text }) =>
          `<label>${tag('input', { ...box, value, checked: start.includes(value) })} ${escape(text)}</label>`,
      );
      return [
        tag('fieldset', described),
        ...indented([`<legend>${label}</legend>`, ...help, ...choices, ...otherBox]),
        '</fieldset>',
      ];
    }
    case 'file':
      return labelled(tag('input', { ...html.attributes, name, required, ...described }));
    case 'input':
      return labelled(
        tag('input', {
          ...html.attributes,
          ...common,
          autocomplete: autocomplete ?? html.attributes.autocomplete,
          placeholder,
          value: start[0],
        }),
      );
  }
}
