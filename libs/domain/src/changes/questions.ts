import { ratingScale } from '../field-types';
import type { Field, FormDefinition, Step } from '../form/definition';
import { takesAnswer, takesFiles } from '../form/fields';
import { fileLimitsOf } from '../form/files';
import { excerpt, quotedName, type Changes, type PacedChanges } from './change';
import { listChanges, optionChanges } from './lists';
import { movedAmong, Pairing } from './pairing';
import { inWords, type SettingChanges } from './settings';

const OPTIONS_A_TURN = 4000;

export interface Question {
  field: Field;
  step: number;
  place: number;
}

const questionsOf = ({ steps }: FormDefinition): Question[] =>
  steps.flatMap(({ fields }, step) => fields.map((field, place) => ({ field, step, place })));

/** By key. One that went and one that came with the same type and label are one question, whose key was renamed. */
export function pairQuestions(before: FormDefinition, after: FormDefinition): Pairing<Question> {
  return new Pairing(questionsOf(before), questionsOf(after))
    .by(({ field }) => field.key)
    .by(({ field }) => `${field.type} ${field.label}`);
}

/** A step has no key, so it is known by its questions: the steps that share most are paired first. */
export function pairSteps(before: Step[], after: Step[], questions: Pairing<Question>): Pairing<Step> {
  const links = new Map<string, { from: number; to: number; shared: number }>();
  questions.after.forEach(({ step: to }, place) => {
    const from = questions.earlier(place)?.step;
    if (from === undefined) return;
    const name = `${from} ${to}`;
    links.set(name, { from, to, shared: (links.get(name)?.shared ?? 0) + 1 });
  });
  const steps = new Pairing(before, after);
  for (const { from, to } of [...links.values()].sort((a, b) => b.shared - a.shared)) steps.join(from, to);
  return steps.by(({ title }) => title || undefined).by((_, place) => place);
}

export function stepChanges(steps: Pairing<Step>, settings: SettingChanges): Changes {
  return listChanges(steps, settings, {
    about: ({ title }, place) => ({ subject: `Step ${place + 1}${title ? ` ${quotedName(title)}` : ''}` }),
    bare: ({ title }) => ({ title }),
    except: ['fields'],
  });
}

const subjectOf = (field: Field) =>
  `${takesAnswer(field) ? 'Question' : 'Text'} ${quotedName(field.label || field.key)}`;
const placeOf = ({ step, place }: Question) => `place ${place + 1} in step ${step + 1}`;
const summaryOf = ({ field, step }: Question) =>
  `${inWords(field.type)} field in step ${step + 1}, key ${excerpt(field.key)}`;

/** So that writing a default out is no change, and a change from one says what it was. */
function withDefaults(field: Field): Field {
  if (takesFiles(field)) return { ...field, ...fileLimitsOf(field) };
  return field.type === 'rating' ? { ...field, ...ratingScale(field) } : field;
}

export function* questionChanges(
  questions: Pairing<Question>,
  steps: Pairing<Step>,
  settings: SettingChanges,
): PacedChanges {
  for (const [, gone] of questions.removed())
    yield { kind: 'removed', subject: subjectOf(gone.field), before: summaryOf(gone) };

  // A question that went along with its step has not moved.
  const stayers = steps.after.map((): number[] => []);
  questions.after.forEach(({ step }, index) => {
    const earlier = questions.earlier(index);
    if (earlier && earlier.step === steps.origins[step]) stayers[step]?.push(earlier.place);
  });
  const movedWithin = stayers.map(movedAmong);
  let options = 0;

  for (const [index, question] of questions.after.entries()) {
    const { field, step } = question;
    const [subject, earlier] = [subjectOf(field), questions.earlier(index)];
    if (!earlier) yield { kind: 'added', subject, after: summaryOf(question) };
    else if (earlier.step !== steps.origins[step] || movedWithin[step]?.has(earlier.place))
      yield { kind: 'moved', subject, before: placeOf(earlier), after: placeOf(question) };
    const was: Field = earlier?.field ?? { key: field.key, type: field.type, label: field.label };
    const [before, after] = was.type === field.type ? [was, field].map(withDefaults) : [was, field];
    yield* settings.between(before, after, {
      subject,
      except: ['options'],
      names: { description: 'help text' },
    });
    yield* optionChanges(subject, settings, was.options, field.options);
    if ((options += (was.options?.length ?? 0) + (field.options?.length ?? 0)) < OPTIONS_A_TURN) continue;
    options = 0;
    yield null;
  }
}
