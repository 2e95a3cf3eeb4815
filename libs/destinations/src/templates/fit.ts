import {
  answerOf,
  filesIn,
  type Answer,
  type Attribution,
  type Respondent,
  type UploadedFile,
} from '@waybill/domain';
import { longestFitting, shortened } from '../shortening';
import { answersWere } from '../warnings';
import { TooLarge } from './failure';
import type { TemplateNames, TemplateScope } from './scope';

/** Below this, leaving out the last answers keeps more sense than shortening all of them. */
const SHORTEST = 50;

export interface Fitted<Result> {
  result: Result;
  /** What did not fit. */
  warning?: string;
}

function filesThatFit(files: UploadedFile[], longest: number): UploadedFile[] {
  let length = -', '.length;
  return files.filter(({ url }) => (length += `, ${url}`.length) <= longest);
}

/** Part of a link leads nowhere, so files are left out whole. Where no link fits, their names are given. */
function shortenedText(text: string, answer: Answer | undefined, longest: number): string {
  const files = filesIn(answer);
  if (files.length === 0 || text.length <= longest) return shortened(text, longest);
  const links = filesThatFit(files, longest).map(({ url }) => url);
  return links.join(', ') || shortened(files.map(({ name }) => name).join(', '), longest);
}

function shortenedAnswer(answer: Answer, longest: number): Answer {
  if (typeof answer === 'string') return shortened(answer, longest);
  const files = filesIn(answer);
  if (files.length > 0) return files.slice(0, Math.max(1, filesThatFit(files, longest).length));
  if (!Array.isArray(answer) || !answer.every((item) => typeof item === 'string')) return answer;
  let length = 0;
  const kept = answer.filter((item, i) => (length += item.length) <= longest || i === 0);
  return kept.map((item) => shortened(item, longest));
}

function mapValues<Value>(record: Record<string, Value>, change: (value: Value, key: string) => Value) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** Part of an ID or an address could be somebody else's, so those stay whole. */
function shortenedRespondent(respondent: Respondent, longest: number): Respondent {
  const { name, traits } = respondent;
  const cut = (value: string | number | boolean) =>
    typeof value === 'string' ? shortened(value, longest) : value;
  return {
    ...respondent,
    ...(name && { name: shortened(name, longest) }),
    ...(traits && { traits: mapValues(traits, cut) }),
  };
}

/** Part of a click ID matches no click, so only the addresses are cut. */
function shortenedAttribution(attribution: Attribution, longest: number): Attribution {
  const { page, referrer } = attribution;
  return {
    ...attribution,
    ...(page && { page: shortened(page, longest) }),
    ...(referrer && { referrer: shortened(referrer, longest) }),
  };
}

/** No text of a respondent's or a builder's longer than `longest`, and only the first `count` of `fields`. */
function reduced(names: TemplateNames, longest: number, count: number): TemplateNames {
  const cut = (text: string) => shortened(text, longest);
  const kept = names.fields.slice(0, count);
  const cutCount = kept.filter(({ text }) => text.length > longest).length;
  const leftOut = names.fields.length - kept.length;
  const losses = [
    cutCount > 0 && `${answersWere(cutCount)} shortened`,
    leftOut > 0 && `${answersWere(leftOut)} left out`,
  ].filter(Boolean);
  return {
    ...names,
    answers: mapValues(names.answers, (answer) => shortenedAnswer(answer, longest)),
    texts: mapValues(names.texts, (text, key) => shortenedText(text, answerOf(names.answers, key), longest)),
    utm: mapValues(names.utm, cut),
    respondent: names.respondent && shortenedRespondent(names.respondent, longest),
    attribution: names.attribution && shortenedAttribution(names.attribution, longest),
    form: { ...names.form, name: cut(names.form.name) },
    fields: kept.map((field) => ({
      ...field,
      label: cut(field.label),
      value: shortenedAnswer(field.value, longest),
      text: shortenedText(field.text, field.value, longest),
    })),
    shortened: `${losses.join(' and ') || 'Some text was shortened'} to fit.`,
  };
}

/** The fullest rendering that fits: first long answers are shortened, then the last `fields` left out. */
export function renderToFit<Result>(
  scope: TemplateScope,
  render: (scope: TemplateScope) => Result,
  fits: (result: Result) => boolean,
): Fitted<Result> {
  const fitting = (tried: TemplateScope): Fitted<Result> | undefined => {
    try {
      const result = render(tried);
      return fits(result) ? { result, warning: tried.names.shortened ?? undefined } : undefined;
    } catch (error) {
      if (error instanceof TooLarge) return undefined;
      throw error;
    }
  };
  let best = fitting(scope);
  if (best) return best;

  const { names } = scope;
  const budget = scope.budget.forFitting();
  /** Each search only goes up from what fits, so the last that does is the fullest. */
  const isKept = (longest: number, count: number) => {
    const fitted = fitting({ names: reduced(names, longest, count), budget });
    best = fitted ?? best;
    return fitted !== undefined;
  };
  const all = names.fields.length;
  const texts = [
    names.form.name,
    ...Object.values(names.utm),
    names.attribution?.page ?? '',
    names.attribution?.referrer ?? '',
    names.respondent?.name ?? '',
    ...Object.values(names.respondent?.traits ?? {}).map(String),
    ...names.fields.flatMap((f) => [f.label, f.text]),
  ];
  const tooLong = Math.max(...texts.map(({ length }) => length));

  if (isKept(SHORTEST, all))
    longestFitting((longest) => isKept(longest, all), { shortest: SHORTEST, tooLong, step: 4 });
  else if (isKept(SHORTEST, 0))
    longestFitting((count) => isKept(SHORTEST, count), { shortest: 0, tooLong: all });
  else longestFitting((longest) => isKept(longest, 0), { shortest: 1, tooLong: SHORTEST });
  if (best) return best;
  throw new TooLarge('Even with its answers shortened, the request is larger than the target takes.');
}
