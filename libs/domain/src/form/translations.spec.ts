import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { changeText, definitionChanges } from '../changes';
import { withCarriedTranslations, withGatheredTranslations } from './carried-translations';
import { evaluateSubmission } from './evaluate';
import { field, formOf, rule } from './forms.fixture';
import { bestLanguage } from './language-tags';
import { inLanguage } from './languages';
import { PHRASE_TABLES } from './phrases';
import { readPlainPost } from './plain-post';
import { prefilledAnswers } from './prefill';
import { publicDefinition } from './public-definition';
import { translationProblems } from './translation-problems';
import { DEFAULT_WORDING, phrase } from './wording';

const SIZES = [
  { value: 's', label: 'Small' },
  { value: 'l', label: 'Large', points: 5 },
];

const FORM = {
  title: 'Demo',
  wording: { submit: 'Get a demo' },
  steps: [
    {
      title: 'Company',
      fields: [
        field('size', 'single_choice', { label: 'Size', options: SIZES, defaultValue: 'Small' }),
        field('constructor', 'text', { label: 'Name' }),
      ],
    },
    {
      title: 'Budget',
      showIf: rule('size', 'is', 'Large'),
      fields: [field('budget', 'number', { label: 'Budget', required: true })],
    },
  ],
  outcomes: [
    {
      id: 'big',
      name: 'Big',
      when: { type: 'all', conditions: [rule('size', 'is', 'large')] },
      ending: { title: 'We will call', redirectUrl: 'https://example.com/call' },
    },
  ],
  ending: { title: 'Thanks' },
  translations: {
    de: {
      title: 'Vorführung',
      steps: [{}, { title: 'Etat' }],
      fields: { size: { label: 'Größe', options: { s: 'Klein', l: 'Groß' } } },
      outcomes: { big: { title: 'Wir rufen an', redirectUrl: 'https://example.com/de/anruf' } },
    },
    it: { fields: { size: { options: { l: 'Grande' } } }, wording: { next: 'Avanti' } },
  },
};

const copy = (value) => JSON.parse(JSON.stringify(value));

describe('our phrases', () => {
  const slotsIn = (table) =>
    Object.fromEntries(Object.entries(table).map(([name, text]) => [name, text.match(/\{\w+\}/g)?.sort()]));

  it.each(['de', 'es', 'fr', 'pt'])('are all there in %s, with the same slots', (language) => {
    expect(slotsIn(PHRASE_TABLES[language])).toStrictEqual(slotsIn(DEFAULT_WORDING));
  });

  it.each([
    ['a form that only names its language', { language: 'de-AT' }, undefined, ['Weiter', 'Absenden']],
    ['its own wording', { language: 'de', wording: { submit: 'Los', next: '' } }, 'fr', ['Weiter', 'Los']],
    ['a language of ours', FORM, 'de', ['Weiter', 'Absenden']],
    ['another language', FORM, 'it', ['Avanti', 'Get a demo']],
    [
      'the same, of a German form',
      { language: 'de', translations: { it: {} } },
      'it',
      ['Weiter', 'Absenden'],
    ],
    [
      'English',
      { language: 'de', wording: { next: 'Los' }, translations: { en: {} } },
      'en',
      ['Next', 'Submit'],
    ],
    [
      'a variety of its own',
      { language: 'pt-BR', wording: { next: 'Vai' }, translations: { 'pt-PT': {} } },
      'pt-PT',
      ['Vai', 'Enviar'],
    ],
  ])('serve %s', (_, form, wanted, expected) => {
    const shown = inLanguage({ steps: [], ...form }, wanted);
    expect([phrase(shown, 'next'), phrase(shown, 'submit')]).toEqual(expected);
  });
});

it.each([
  [['DE'], 'de'],
  [[' pt_br '], 'pt-BR'],
  [['de_AT.UTF-8'], 'de'],
  [['de-CH'], 'de-CH'],
  [['pt-PT', 'en'], 'pt-BR'],
  [['nl', 'de-AT', 'en'], 'de'],
  [['nb-NO'], 'no'],
  [['no'], 'no'],
  [['zh-TW'], 'zh-Hant'],
  [['zh-CN'], 'zh'],
  [['*', '', 'constructor', 'den'], undefined],
])('someone who wants %j gets %s', (wanted, expected) => {
  expect(bestLanguage(['en', 'de-CH', 'de', 'no', 'pt-BR', 'zh', 'zh-Hant'], wanted)).toBe(expected);
});

describe('a form in another language', () => {
  it('has the translated texts, its own where there are none, and nothing private in public', () => {
    const shown = publicDefinition(inLanguage(FORM, 'de'));
    expect(shown).toMatchObject({
      title: 'Vorführung',
      language: 'de',
      steps: [
        {
          title: 'Company',
          fields: [{ label: 'Größe', options: [{ label: 'Klein' }, { label: 'Groß' }] }, { label: 'Name' }],
        },
        { title: 'Etat' },
      ],
    });
    expect(JSON.stringify(shown)).not.toMatch(/anruf|Grande|points/);
  });

  it('is made once, and leads back to the others', () => {
    expect(inLanguage(FORM, 'de-AT')).toBe(inLanguage(FORM, ['nl', 'DE']));
    expect(inLanguage(inLanguage(FORM, 'de'), 'en').title).toBe('Demo');
    const plain = formOf(field('name'));
    expect(inLanguage(plain, 'de')).toBe(plain);
  });

  it('keeps its logic, its score and its outcome where a rule names a label', () => {
    const german = inLanguage(FORM, 'de');
    expect(evaluateSubmission(german, 'complete', { size: 'l' }).errors).toMatchObject([
      { key: 'budget', message: 'Bitte beantworten Sie diese Frage.' },
    ]);
    expect(evaluateSubmission(german, 'complete', { size: 'l', budget: '25.000' })).toMatchObject({
      answers: { size: 'l', budget: 25000 },
      score: 5,
      outcome: 'Big',
      ending: { title: 'Wir rufen an', redirectUrl: 'https://example.com/de/anruf' },
    });
  });

  it('begins with the same default answers', () => {
    const languages = fc.shuffledSubarray(['en-US', 'en-GB', 'de', 'fr', 'pt-BR', 'ar'], { minLength: 2 });
    const numbers = fc.constantFrom('25.000', '25,000', '1.5', '1,234', '-0,125', '7');
    fc.assert(
      fc.property(languages, numbers, (tags, number) => {
        const [language, other] = tags;
        const labels = { options: { s: 'Large', l: 'Small' } };
        const form = {
          ...formOf(
            field('amount', 'number', { defaultValue: number }),
            field('day', 'date', { defaultValue: '03/04/2030' }),
            field('one', 'dropdown', { options: SIZES, defaultValue: 'Small' }),
            field('some', 'multiple_choice', { options: SIZES, defaultValue: 'Large' }),
          ),
          language,
          translations: { [other]: { fields: { one: labels, some: labels } } },
        };
        const own = prefilledAnswers(form, new URLSearchParams());
        // A default that the form's own language cannot read is never published.
        expect(prefilledAnswers(inLanguage(form, other), new URLSearchParams())).toMatchObject(own);
      }),
    );
  });

  it("takes a plain post's label in any of its languages", () => {
    for (const label of ['Large', 'groß', 'Grande', 'l']) {
      const german = inLanguage(FORM, 'de');
      const post = readPlainPost(german, Object.entries({ size: label, budget: '1', _language: 'de' }));
      expect(evaluateSubmission(german, 'complete', post.answers, post).answers).toEqual({
        size: 'l',
        budget: 1,
      });
    }
  });
});

describe('translations that the parts of a form carry', () => {
  const edited = (edit) => {
    const form = copy(withCarriedTranslations(FORM));
    edit(form);
    return copy(withGatheredTranslations(form));
  };
  const changes = (after) => definitionChanges(FORM, after).map(changeText);

  it('are gathered as they were', () => {
    expect(edited(() => {})).toEqual(FORM);
    expect(copy(withGatheredTranslations(FORM))).toEqual(FORM);
  });

  it('follow a move and a new key or value, which history does not take for changes of theirs', () => {
    const after = edited(({ steps }) => {
      steps[0].fields[0].key = 'scale';
      steps[0].fields[0].options[1].value = 'xl';
      steps.reverse();
    });
    expect(after.translations.de).toMatchObject({
      steps: [{ title: 'Etat' }],
      fields: { scale: { label: 'Größe', options: { s: 'Klein', xl: 'Groß' } } },
    });
    expect(changes(after).filter((line) => /German|Italian/.test(line))).toEqual([]);
  });

  it('go with what is deleted', () => {
    const after = edited((form) => {
      form.steps = [form.steps[1]];
      form.title = ' \n';
      form.outcomes[0].ending.redirectUrl = '';
    });
    expect(after.translations).toEqual({
      de: { steps: [{ title: 'Etat' }], outcomes: { big: { title: 'Wir rufen an' } } },
      it: { wording: { next: 'Avanti' } },
    });
  });

  it('are described with the part that they belong to', () => {
    const { de } = copy(FORM.translations);
    de.title = 'Demo anfragen';
    de.fields.size.options.l = 'Riesig';
    de.fields.budget = { label: 'Etat' };
    expect(changes({ ...FORM, translations: { de, fr: {} } })).toEqual([
      'Question “Size”, option “Large” label in German: “Groß” → “Riesig”',
      'Question “Budget”, label in German: not set → “Etat”',
      'Translation into German, title: “Vorführung” → “Demo anfragen”',
      'Translation into Italian: removed',
      'Translation into French: added',
    ]);
  });
});

it('names each translation that could never be shown, and nothing that is merely missing', () => {
  const de = {
    description: 'Hallo',
    steps: [{}, {}, { title: 'Ende' }],
    fields: { sise: { label: 'Größe' }, size: { options: { Large: 'Groß' } } },
    outcomes: { big: { redirectUrl: 'example.com' }, Big: {} },
  };
  const paths = (translations) =>
    [...translationProblems({ ...FORM, translations })].map(({ path }) => path.slice(1).join('.'));
  expect(paths(FORM.translations)).toEqual([]);
  expect(paths({ de, DE: {}, en: {} })).toEqual([
    'de.description',
    'de.steps.2',
    'de.fields.sise',
    'de.fields.size.options.Large',
    'de.outcomes.big.redirectUrl',
    'de.outcomes.Big',
    'DE',
    'en',
  ]);
});
