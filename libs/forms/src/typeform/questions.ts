// One of Typeform's questions as our fields.
import { FORM_LIMITS, type ChoiceOption, type Field, type FieldType } from '@waybill/domain';
import type { Report } from './report';
import type { Question } from './source';
import { cut, keyFrom, LINE, nameOf, Names, PARAGRAPH, plainText, richText } from './text';

export interface Converted {
  field: Field;
  /** The option for each choice's ref, and for the `true` and `false` of a yes or no. */
  values: Map<unknown, string>;
  /** Its answer has another form than in Typeform, so Typeform's conditions do not apply to it. */
  untestable?: boolean;
}

export interface QuestionContext {
  report: Report;
  keys: Names;
  /** The refs of questions whose refusal some logic tests. */
  refusable: Set<unknown>;
}

const SAME = new Map<string, FieldType>([
  ['short_text', 'text'],
  ['long_text', 'textarea'],
  ['email', 'email'],
  ['phone_number', 'phone'],
  ['website', 'url'],
  ['date', 'date'],
  ['statement', 'text_block'],
]);

const AUTOCOMPLETE = new Map([
  ['first_name', 'given-name'],
  ['last_name', 'family-name'],
  ['company', 'organization'],
  ['address', 'address-line1'],
  ['address_line_2', 'address-line2'],
  ['city', 'address-level2'],
  ['state', 'address-level1'],
  ['zip_code', 'postal-code'],
  ['country', 'country-name'],
]);

const LEFT_OUT = new Map([
  ['payment', 'Waybill takes no payments, so the question was left out.'],
  ['calendly', 'The booking question was left out. Add your Calendly link to an ending as its scheduler.'],
]);

type Typed = Pick<Field, 'type'> & Partial<Field> & Partial<Omit<Converted, 'field'>> & Extras;
interface Extras {
  /** Added to the description. */
  hint?: string;
}

function optionsOf({ properties }: Question, about: string, report: Report) {
  const names = new Names((name, number) => `${cut(name, LINE - 10)} (${number})`);
  const values = new Map<unknown, string>();
  const most = FORM_LIMITS.options;
  if (properties.choices.length > most)
    report.add('left_out', `Choices after the first ${most} were left out.`, about);
  const options = properties.choices.slice(0, most).map(({ ref, label: given }, index): ChoiceOption => {
    const wanted = plainText(given, LINE, about, report);
    const label = names.claim(wanted || `Choice ${index + 1}`);
    if (label !== wanted)
      report.add('changed', 'Choices with no label or the same one were numbered.', about);
    if (ref) values.set(ref, label);
    return { value: label, label };
  });
  if (properties.alphabetical_order) options.sort((a, b) => a.label.localeCompare(b.label, 'en'));
  return { options, values };
}

function choice(question: Question, about: string, report: Report): Typed {
  const { type, properties, validations } = question;
  const { options, values } = optionsOf(question, about, report);
  const other = properties.allow_other_choice || undefined;
  if (options.length === 0) {
    report.add('changed', 'A question without choices became a text box.', about);
    return { type: 'text', untestable: true };
  }
  if (!properties.allow_multiple_selection && type !== 'checkbox')
    return { type: type === 'dropdown' ? 'dropdown' : 'single_choice', options, values, other };
  const [min, max] = [validations.min_selection, validations.max_selection].map((bound) =>
    bound && bound > 0 ? Math.min(Math.ceil(bound), options.length + (other ? 1 : 0)) : undefined,
  );
  return { type: 'multiple_choice', options, values, other, min, max };
}

function either(yes: string, no: string): Typed {
  return {
    type: 'single_choice',
    options: [yes, no].map((label) => ({ value: label, label })),
    values: new Map([
      [true, yes],
      [false, no],
    ]),
  };
}

function scale({ type, properties }: Question, about: string, report: Report): Typed {
  const min = type === 'rating' || (type === 'opinion_scale' && properties.start_at_one) ? 1 : 0;
  const max = min + Math.round(properties.steps ?? (type === 'rating' ? 5 : 11)) - 1;
  const { left, center, right } = properties.labels;
  const middle = center && `${(min + max) / 2}: ${center}`;
  if (max >= 2 && max <= 10) {
    if (middle) report.add('changed', 'The middle label of a scale is in its description.', about);
    const [minLabel, maxLabel] = [left, right].map(
      (label) => plainText(label, LINE, about, report) || undefined,
    );
    return { type: 'rating', min, max, minLabel, maxLabel, hint: middle };
  }
  report.add('changed', 'A rating ends between 2 and 10, so this scale became a number box.', about);
  const hint = [left && `${min}: ${left}`, middle, right && `${max}: ${right}`].filter(Boolean).join(' · ');
  return { type: 'number', min, max: Math.max(min, max), hint };
}

function typed(question: Question, about: string, { report, refusable }: QuestionContext): Typed | undefined {
  const { type, validations } = question;
  const same = SAME.get(type);
  const longest = type.endsWith('_text') ? Math.floor(validations.max_length ?? 0) : 0;
  if (same)
    return { type: same, ...(longest > 0 && { maxLength: Math.min(longest, FORM_LIMITS.answerLength) }) };
  switch (type) {
    case 'number':
      return { type, min: validations.min_value, max: validations.max_value };
    case 'multiple_choice':
    case 'picture_choice':
    case 'dropdown':
    case 'checkbox':
      return choice(question, about, report);
    case 'yes_no':
      return either('Yes', 'No');
    case 'legal':
      // An unticked box cannot tell a refusal from no answer.
      if (refusable.has(question.ref)) return either('I accept', 'I don’t accept');
      report.add(
        'changed',
        'A legal question became a box to tick. If it is required, it must be ticked.',
        about,
      );
      return { type: 'consent' };
    case 'rating':
    case 'opinion_scale':
    case 'nps':
      return scale(question, about, report);
    case 'file_upload':
      return { type: 'file', maxFiles: 1 };
    case 'ranking': {
      report.add('changed', 'A ranking became a text box, with its choices in the description.', about);
      const labels = optionsOf(question, about, report).options.map(({ label }) => label);
      return { type: 'textarea', hint: `Write these in your order: ${labels.join(', ')}`, untestable: true };
    }
    default: {
      const message = `Waybill has no question of the type “${nameOf({ ref: type })}”, so it was left out.`;
      report.add('left_out', LEFT_OUT.get(type) ?? message, about);
      return undefined;
    }
  }
}

/** Typeform makes up refs of hexadecimal or base-32 digits. Any other was chosen by the author, for programs to use. */
function chosenRef({ ref = '' }: Question): string | undefined {
  return /^[a-z][\w-]{1,39}$/i.test(ref) && !/[\da-f]{8}|(?:\d\D{0,6}){3}\d/i.test(ref) ? ref : undefined;
}

export function convertQuestion(question: Question, context: QuestionContext): Converted | undefined {
  const { report, keys } = context;
  const about = nameOf(question);
  const found = typed(question, about, context);
  if (!found) return undefined;
  const { values = new Map<unknown, string>(), untestable, hint, ...settings } = found;
  const title = richText(question.title, PARAGRAPH, about, report);
  if (!title) report.add('changed', 'A question without a title is labelled “Untitled”.', about);
  if ((settings.min ?? -Infinity) > (settings.max ?? Infinity)) {
    report.add('left_out', 'A minimum above its maximum was left out.', about);
    delete settings.min;
  }
  const description = [question.properties.description, hint].filter(Boolean).join('\n');
  const part = question.subfield_key;
  const key = keys.claim(part ? keyFrom(part) : (chosenRef(question) ?? keyFrom(title)));
  const required = (question.validations.required && settings.type !== 'text_block') || undefined;
  const field: Field = {
    key,
    label: title || 'Untitled',
    required,
    description: richText(description, PARAGRAPH, about, report) || undefined,
    autocomplete: AUTOCOMPLETE.get(part ?? ''),
    ...settings,
  };
  return { field, values, untestable };
}
