import type { ColumnRole } from '@waybill/contracts';
import { RESPONDENT_PARTS } from '@waybill/domain';

/** The last column of a file of refused rows. */
export const REASON_HEADING = 'Why it was refused';

/** No question is longer, and a longer cell is not worth searching. */
const LONGEST = 2000;

/** A heading's words, without the markup, recalled answers and punctuation in which exports and forms differ. */
export function looseHeading(text: string): string {
  return text
    .slice(0, LONGEST)
    .normalize('NFKC')
    .replace(/<[^<>]*>|\{\{[^{}]*\}\}|&#?\w+;|(?<=\])\(https?:[^()]*\)/g, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '');
}

/** `Question (Option)` as its two parts, given the first. */
export function partAfter(heading: string, label: string): string | undefined {
  return heading.startsWith(`${label} (`) && heading.endsWith(')')
    ? heading.slice(label.length + 2, -1)
    : undefined;
}

/** Typeform's heading for what is written beside a choice question's "Other". */
export const OTHER = /^other$/i;

/** What Google calls its first column in the languages that it is most used in. */
const TIMESTAMP =
  'timestamp|zeitstempel|horodateur|marca temporal|carimbo de data/hora|informazioni cronologiche|tijdstempel|sygnatura czasowa|tidstämpel|zaman damgası|отметка времени|タイムスタンプ|타임스탬프|时间戳记|時間戳記';

type Rule = [heading: RegExp, role: ColumnRole];

const REASONS: Rule = [/^why it was refused$/i, 'skip'];
const OF_WAYBILL: Rule[] = [
  [/^Response ID$/i, 'id'],
  [/^Received \([\w/+-]+\)$/i, 'createdAt'],
  [/^Updated \([\w/+-]+\)$/i, 'submittedAt'],
  [/^Phase$/i, 'phase'],
  [/^Score$/i, 'score'],
  [/^Outcome$/i, 'outcome'],
  [/^Other answers$/i, 'otherAnswers'],
  [/^Other UTM$/i, 'otherUtm'],
  // Anyone can edit a file, so it vouches for nobody.
  ...RESPONDENT_PARTS.map(({ label }): Rule => [new RegExp(`^${label}$`, 'i'), 'skip']),
  REASONS,
];
const OF_TYPEFORM: Rule[] = [
  [/^(?:#|token|response id)$/i, 'id'],
  [/^response type$/i, 'phase'],
  [/^start date \(utc\)$/i, 'skip'],
  [/^stage date \(utc\)$/i, 'submittedAt'],
  [/^submit date \(utc\)$/i, 'submittedAt'],
  [/^network id$/i, 'skip'],
  REASONS,
];
const timeHeaded = (names: string): Rule => [
  new RegExp(`^(?:${names})(?: \\([\\w/:+-]+\\))?$`, 'i'),
  'submittedAt',
];
const OTHER_TIME = timeHeaded('submit date|(?:submitted|created)[ _]at');
const GOOGLE_TIME = timeHeaded(TIMESTAMP);
/** Google gives no ID, so "Submission ID" is one of the form's questions. */
const OF_GOOGLE: Rule[] = [GOOGLE_TIME, REASONS];
const OF_OTHERS: Rule[] = [
  [/^(?:response|submission)[ _]id$/i, 'id'],
  [/^respondent[ _]id$/i, 'skip'],
  OTHER_TIME,
  REASONS,
];

const plain = (heading: string) => heading.slice(0, LONGEST).normalize('NFKC').replace(/\s+/g, ' ');
const meets = (headings: string[], [pattern]: Rule) => headings.some((text) => pattern.test(plain(text)));

/** Whether some form service adds a column of this name to the answers. */
export function isOwnHeading(heading: string): boolean {
  return [OF_WAYBILL, OF_TYPEFORM, OF_GOOGLE, OF_OTHERS].some((rules) =>
    rules.some((rule) => meets([heading], rule)),
  );
}

/** Even with some of its columns deleted. */
export function isWaybillExport(headings: string[]): boolean {
  return (
    OF_WAYBILL.slice(1, 3).some((rule) => meets(headings, rule)) &&
    OF_WAYBILL.filter((rule) => meets(headings, rule)).length > 1
  );
}

/** A service is known by the heading of its times, since a question may be named like any other of its columns. */
function rulesFor(headings: string[]): Rule[] {
  if (isWaybillExport(headings)) return OF_WAYBILL;
  if (OF_TYPEFORM.slice(2, 5).some((rule) => meets(headings, rule))) return OF_TYPEFORM;
  const time = headings.find((text) => meets([text], GOOGLE_TIME) || meets([text], OTHER_TIME));
  return time && meets([time], GOOGLE_TIME) ? OF_GOOGLE : OF_OTHERS;
}

/** The roles of the service's own columns, by position. Any other column of such a name is a question. */
export function ownRoles(headings: string[]): (ColumnRole | undefined)[] {
  const names = headings.map(plain);
  const rules = rulesFor(headings);
  const roles = names.map((): ColumnRole | undefined => undefined);
  for (const [pattern, role] of rules) {
    // A question in our own export may differ from a fixed heading only in case.
    const exact = names.findIndex((name) => new RegExp(pattern.source).test(name));
    // But for the ID, Typeform's come after the questions.
    const find = rules === OF_TYPEFORM && role !== 'id' ? 'findLastIndex' : 'findIndex';
    const index = rules === OF_WAYBILL && exact >= 0 ? exact : names[find]((name) => pattern.test(name));
    if (index >= 0) roles[index] = role;
  }
  return roles;
}
