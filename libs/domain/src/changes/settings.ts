import { carriedTexts } from '../form/carried-translations';
import type { Condition, FormDefinition, PointsRange } from '../form/definition';
import { languageName } from '../form/language-tags';
import { excerpts, type Changes } from './change';
import { conditionWriter } from './condition-words';
import { AS_IF_ABSENT, hasMembers, identical, meaningOf, type Members } from './meaning';

/** As the builder calls them. Any other member is called by the words in its name. */
const NAMES = new Map(
  Object.entries({
    showIf: 'show only if',
    when: 'applies if',
    autocomplete: 'browser autofill',
    min: 'minimum',
    max: 'maximum',
    defaultValue: 'default answer',
    prefill: 'URL parameter',
    ranges: 'points by range',
    inputNames: 'other input names',
    maxFiles: 'most files',
    maxMegabytes: 'largest file, in MB',
    accept: 'accepted types',
    partialSubmit: 'stores a partial response',
    redirectUrl: 'redirect',
    url: 'link',
    value: 'stored value',
    radius: 'corners',
    colorScheme: 'light or dark',
    honeypotName: 'spam trap',
  }),
);
const CONDITIONS = ['showIf', 'hideIf', 'when'];

export const inWords = (name: string) => name.replace(/_|(?=[A-Z])/g, ' ').toLowerCase();

function rangeWords({ min, max, points = 0 }: Partial<PointsRange>): string {
  const from = min === undefined ? 'any number' : `${min} or more`;
  const span = max === undefined ? from : min === undefined ? `up to ${max}` : `${min} to ${max}`;
  return `${span} earns ${points}`;
}

function valueWords(name: string, value: unknown, write: (condition: Condition) => string): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return name === 'type' ? inWords(value) : `“${value}”`;
  if (CONDITIONS.includes(name)) return write(value as Condition);
  if (!Array.isArray(value)) return JSON.stringify(value);
  const itemWords = (item: unknown) =>
    name === 'ranges' && hasMembers(item) ? rangeWords(item) : valueWords('', item, write);
  return value.map(itemWords).join(', ');
}

const absentWords = (name: string) => (AS_IF_ABSENT[name] === false ? 'no' : undefined);

interface Place {
  subject: string;
  /** Comes before each setting's name. */
  within?: string;
  /** Members that the caller compares itself. */
  except?: string[];
  names?: Record<string, string>;
}

/** Compares what two things hold, member by member, whatever those members are. */
export class SettingChanges {
  private readonly writeBefore;
  private readonly writeAfter;
  /** By tag. A language that went is one change, and not one for each of its texts. */
  private readonly languages;

  constructor(
    before: FormDefinition,
    after: FormDefinition,
    /** The questions' new keys, by their old ones. A condition that only follows its question has not changed. */
    private readonly renamed: Map<string, string>,
  ) {
    this.writeBefore = conditionWriter(before);
    this.writeAfter = conditionWriter(after);
    this.languages = new Map(
      Object.keys(after.translations ?? {}).map((tag) => [tag, languageName(tag, 'en')]),
    );
  }

  *between(before: object | undefined, after: object | undefined, place: Place): Changes {
    const { subject, within, except = [], names = {} } = place;
    for (const name of Object.keys({ ...before, ...after })) {
      const [was, is] = [before, after].map((holder) => (holder as Members | undefined)?.[name]);
      if (except.includes(name) || identical(was, is)) continue;
      if (name === 'translated') {
        yield* this.ofTranslations(before, after, place);
        continue;
      }
      const [meant, means] = [meaningOf(name, was, this.renamed), meaningOf(name, is)];
      if (identical(meant, means)) continue;

      const part = [within, names[name] ?? NAMES.get(name) ?? inWords(name)].filter(Boolean).join(' ');
      const isGroup = (value: unknown) => value === undefined || (hasMembers(value) && !Array.isArray(value));
      if (!CONDITIONS.includes(name) && isGroup(was) && isGroup(is)) {
        yield* this.between(was as Members, is as Members, { subject, within: part });
        continue;
      }
      const old = meant === undefined ? absentWords(name) : valueWords(name, was, this.writeBefore);
      const now = means === undefined ? absentWords(name) : valueWords(name, is, this.writeAfter);
      // Words can hide a difference, as between two questions with one label.
      const values = old === now ? excerpts(JSON.stringify(was), JSON.stringify(is)) : excerpts(old, now);
      yield { kind: 'changed', subject, part, ...values };
    }
  }

  private *ofTranslations(before: object = {}, after: object = {}, place: Place): Changes {
    for (const [tag, language] of this.languages)
      for (const change of this.between(carriedTexts(before, tag), carriedTexts(after, tag), place))
        yield { ...change, part: `${change.part} in ${language}` };
  }
}
