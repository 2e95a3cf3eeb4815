import { answerName, respondentLabel, TEMPLATE_NAMES } from '@waybill/contracts';
import { answerFields, CLICK_IDS, plainLabel, USUAL_UTM, type FormDefinition } from '@waybill/domain';
import { hasScheduler } from '../triggers';

/** What the picker can put into a template. */
export interface Placeholder {
  label: string;
  /** As a template spells it, such as `answers.email`. */
  name: string;
  /** What a new member of a JSON body is called, when it is added for this value. */
  member: string;
}

/** `answers` are the stored values, for programs. `texts` have the options' labels, for people. */
export type AnswerForm = 'answers' | 'texts';

export const ALL_ANSWERS = '{% for field in fields %}{{ field.label }}: {{ field.text }}\n{% endfor %}';

export const tagOf = (name: string) => `{{ ${name} }}`;

export function answerPlaceholders(definition: FormDefinition, as: AnswerForm = 'answers'): Placeholder[] {
  return answerFields(definition).map(({ key, label }) => ({
    label: plainLabel(label) || key,
    name: answerName(key, as),
    member: key,
  }));
}

/** A trait's name may hold anything, so it may need brackets. */
function respondentPlaceholder(path: string): Placeholder {
  const trait = /^traits\.(.*)/s.exec(path)?.[1];
  const needsBrackets = trait !== undefined && !/^[a-z][\w-]*$/i.test(trait);
  return {
    label: respondentLabel(path),
    name: needsBrackets ? `respondent.traits['${trait.replace(/['\\]/g, '\\$&')}']` : `respondent.${path}`,
    member: trait ?? `respondent_${path}`,
  };
}

export function placeholderGroups(
  definition: FormDefinition,
  respondentPaths: string[],
  as?: AnswerForm,
): [string, Placeholder[]][] {
  const named = Object.entries(TEMPLATE_NAMES).map(([name, label]) => ({
    label,
    name,
    member: name.replace('.', '_'),
  }));
  const isOfBooking = ({ name }: Placeholder) => name.startsWith('booking.');
  const campaign = USUAL_UTM.map((member) => ({ label: member, name: `utm.${member}`, member }));
  const isOfSource = ({ name }: Placeholder) => name.startsWith('attribution.');
  const clicks = CLICK_IDS.map((member) => ({
    label: member,
    name: `attribution.clickIds.${member}`,
    member,
  }));
  const groups: [string, Placeholder[]][] = [
    ['Answers', answerPlaceholders(definition, as)],
    ['Respondent', respondentPaths.map(respondentPlaceholder)],
    [
      'Response',
      named.filter((each) => !isOfBooking(each) && !isOfSource(each) && !each.name.startsWith('respondent.')),
    ],
    ['Booking', hasScheduler(definition) ? named.filter(isOfBooking) : []],
    ['Campaign', campaign],
    ['Attribution', [...named.filter(isOfSource), ...clicks]],
  ];
  return groups.filter(([, placeholders]) => placeholders.length > 0);
}
