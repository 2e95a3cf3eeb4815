import { formDefinitionSchema } from '@waybill/contracts';
import { evaluateSubmission, readAnswers } from '@waybill/domain';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  calculate,
  choice,
  choices,
  constant,
  ending,
  field,
  imported,
  jump,
  logic,
  question,
  variable,
  when,
} from './typeform.fixture';

/** Whatever a Typeform holds, the result must be publishable. */
async function converted(form) {
  const { name, definition, notes } = await imported(form);
  expect(formDefinitionSchema.safeParse(definition).error).toBeUndefined();
  const fields = definition.steps.flatMap((step) => step.fields);
  const about = (words) =>
    notes.filter(({ message }) => message.includes(words)).flatMap((note) => note.about);
  return { name, definition, notes, fields, about };
}
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const options = (...labels) => labels.map((label) => ({ value: label, label }));
const AB = { choices: choices('A', 'B') };
const NAME = question('name', 'short_text');

describe("Typeform's questions", () => {
  it.each([
    ['short_text', {}, { required: true }, { type: 'text', required: true }],
    ['long_text', { description: 'Help' }, {}, { type: 'textarea', description: 'Help' }],
    ['long_text', {}, { max_length: 280 }, { maxLength: 280 }],
    ['email', {}, {}, { type: 'email' }],
    ['phone_number', {}, {}, { type: 'phone' }],
    ['website', {}, {}, { type: 'url' }],
    ['date', {}, {}, { type: 'date' }],
    ['statement', {}, {}, { type: 'text_block' }],
    ['number', {}, { min_value: 0, max_value: 9 }, { type: 'number', min: 0, max: 9 }],
    [
      'dropdown',
      { choices: choices('b', 'A'), alphabetical_order: true },
      {},
      { type: 'dropdown', options: options('A', 'b') },
    ],
    ['picture_choice', AB, {}, { type: 'single_choice', options: options('A', 'B') }],
    [
      'multiple_choice',
      { ...AB, allow_multiple_selection: true },
      { min_selection: 1, max_selection: 5 },
      { type: 'multiple_choice', min: 1, max: 2 },
    ],
    [
      'multiple_choice',
      { choices: choices('A', 'a', '') },
      {},
      { options: options('A', 'a (2)', 'Choice 3') },
    ],
    ['yes_no', {}, {}, { type: 'single_choice', options: options('Yes', 'No') }],
    ['legal', {}, { required: true }, { type: 'consent', required: true }],
    ['rating', { steps: 7 }, {}, { type: 'rating', min: 1, max: 7 }],
    ['rating', { steps: 1 }, {}, { type: 'number', min: 1, max: 1 }],
    ['nps', {}, {}, { type: 'rating', min: 0, max: 10 }],
    [
      'opinion_scale',
      { steps: 5, labels: { left: 'Bad', right: 'Good' } },
      {},
      { min: 0, max: 4, minLabel: 'Bad', maxLabel: 'Good' },
    ],
    ['opinion_scale', { steps: 5, start_at_one: true }, {}, { min: 1, max: 5 }],
    ['file_upload', {}, {}, { type: 'file', maxFiles: 1 }],
    ['ranking', AB, {}, { type: 'textarea', description: 'Write these in your order: A, B' }],
  ])('turns %s %j into a field', async (type, properties, validations, expected) => {
    const { fields } = await converted({ fields: [question('it', type, properties, validations)] });
    expect(fields).toMatchObject([{ key: 'it', label: 'it', ...expected }]);
  });

  it('takes "Other" as the answer, and sends it down the path of no listed choice', async () => {
    const isListed = (ref) => when('is', field('pet'), choice(ref));
    const { definition } = await converted({
      fields: [
        question('pet', 'multiple_choice', { ...AB, allow_other_choice: true }),
        question('why', 'short_text'),
        NAME,
      ],
      logic: [logic('pet', jump(field('name'), isListed('ref-A')), jump(field('name'), isListed('ref-B')))],
    });
    const stored = (pet) => readAnswers(definition, 'complete', { pet, why: 'Wet' }).answers;
    expect([stored('Newt'), stored('A')]).toEqual([{ pet: 'Newt', why: 'Wet' }, { pet: 'A' }]);
  });

  it('gives a matrix, contact details and an address a step each, and runs their logic at its end', async () => {
    const part = (name) => ({ title: name, type: 'short_text', subfield_key: name });
    const { definition } = await converted({
      fields: [
        question('Rate', 'matrix', {
          fields: [question('food', 'multiple_choice', AB), question('wine', 'multiple_choice', AB)],
        }),
        question('You', 'contact_info', { fields: [part('first_name')] }),
        question('More', 'group', {
          description: 'Last',
          fields: [question('Home', 'address', { fields: [part('zip_code')] })],
        }),
      ],
      logic: [logic('Rate', jump(field('More'), when('is', field('food'), choice('ref-A'))))],
    });
    expect(definition.steps).toMatchObject([
      { title: 'Rate', fields: [{ key: 'food' }, { key: 'wine' }] },
      {
        title: 'You',
        fields: [{ key: 'first_name', autocomplete: 'given-name' }],
        hideIf: { key: 'food', value: 'A' },
      },
      { title: 'More · Home', description: 'Last', fields: [{ autocomplete: 'postal-code' }] },
    ]);
  });

  it('makes keys from a ref that somebody chose, or else from the title', async () => {
    const refs = [
      'work_email',
      '01HB7Z3V9KQ2M4N6P8R0S1T2V3',
      'be7e8121-9449-4993-863a-7fa9326656b9',
      'd553b711e0abca62',
      undefined,
    ];
    const { fields } = await converted({
      hidden: ['größe', 'utm_source', '1'],
      fields: refs.map((ref) => ({ ref, title: '*Größe*?', type: 'email', properties: null })),
    });
    expect(fields.map(({ key }) => key)).toEqual([
      'größe',
      'utm_source',
      'field_1',
      'work_email',
      'größe_2',
      'größe_3',
      'größe_4',
      'größe_5',
    ]);
    expect(fields[2]).toMatchObject({ type: 'hidden', prefill: '1' });
  });

  it.each([
    ['*Bold*, _italic_ and *_both_*', '**Bold**, *italic* and ***both***'],
    ['See [our *terms*](https://example.com/_a_/b)', 'See [our **terms**](https://example.com/_a_/b)'],
    ['2 * 3 * 4, snake_case_name, un*believ*able', '2 * 3 * 4, snake_case_name, unbelievable'],
    ['Hi *{{field:name}}* from {{hidden:a_b}}', 'Hi **{{name}}** from {{a_b}}'],
    [
      '{{var:score}}, {{field:last}}, [me](https://example.com/{{field:name}})',
      '…, …, [me](https://example.com/)',
    ],
  ])('writes %s in our own markup', async (title, label) => {
    const { fields } = await converted({
      hidden: ['a_b'],
      fields: [NAME, { type: 'statement', title }, question('last', 'short_text')],
    });
    expect(fields.find(({ type }) => type === 'text_block').label).toBe(label);
  });

  it('gives a publishable form whatever its texts are', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.string({ unit: 'binary' }), { minLength: 3, maxLength: 3 }),
        fc.constantFrom(1, 900),
        async (texts, repeats) => {
          const [a, b, c] = texts.map((text) => text.repeat(repeats));
          await converted({
            title: a,
            hidden: [b],
            fields: [
              {
                ref: c,
                title: a,
                type: 'dropdown',
                properties: { description: b, choices: choices(a, b, c) },
              },
            ],
            welcome_screens: [{ title: b }],
            thankyou_screens: [
              { ref: 'a', title: c, properties: { redirect_url: a } },
              { ref: 'b', title: c },
            ],
            logic: [
              logic(
                c,
                jump(ending('b'), when('is', field(c), choice(`ref-${b}`))),
                calculate('add', constant(1)),
              ),
            ],
          });
        },
      ),
      { numRuns: 40 },
    ));
});

describe("Typeform's screens and scores", () => {
  const QUIZ = {
    title: 'Quiz',
    welcome_screens: [{ title: 'Hello\nTwo minutes', properties: { description: 'Ready?' } }],
    fields: [
      question('pick', 'multiple_choice', AB, { required: true }),
      question('stars', 'rating', { steps: 3 }),
    ],
    thankyou_screens: [
      {
        ref: 'low',
        title: 'Try again',
        properties: {
          show_button: true,
          button_mode: 'redirect',
          button_text: 'Read',
          redirect_url: 'https://example.com/a',
        },
      },
      {
        ref: 'high',
        title: 'Sales',
        type: 'url_redirect',
        properties: { redirect_url: 'https://example.com/b?n={{field:pick}}' },
      },
      { ref: 'default_tys', title: 'Create a typeform' },
    ],
    logic: [
      logic('pick', calculate('add', constant(500), when('is_not', field('pick'), choice('ref-B')))),
      logic(
        'stars',
        calculate('add', field('stars')),
        jump(ending('high'), when('greater_than', variable('score'), constant(501))),
      ),
    ],
  };

  it('puts points on the answers, and makes outcomes of the endings', async () => {
    const { name, definition, fields } = await converted(QUIZ);
    expect([name, definition.title, definition.description]).toEqual([
      'Quiz',
      'Hello',
      'Two minutes\n\nReady?',
    ]);
    expect(fields).toMatchObject([
      { options: [{ points: 500 }, { value: 'B' }] },
      { ranges: [{ points: 1 }, { points: 2 }, { points: 3 }] },
    ]);
    const result = (stars) => evaluateSubmission(definition, 'complete', { pick: 'A', stars });
    expect(result(1)).toMatchObject({
      score: 501,
      ending: { title: 'Try again', message: 'Read' },
    });
    expect(result(2)).toMatchObject({
      outcome: 'Sales',
      ending: { redirectUrl: 'https://example.com/b?n=A' },
    });
  });

  it('makes no heading of a long welcome', async () => {
    const title = 'Welcome. '.repeat(20).trim();
    const { definition } = await converted({ fields: [NAME], welcome_screens: [{ title }] });
    expect([definition.title, definition.description]).toEqual([undefined, title]);
  });

  it('takes another variable as the score where only that one counts', async () => {
    const { definition, about } = await converted(
      JSON.parse(JSON.stringify(QUIZ).replaceAll('"score"', '"right"')),
    );
    expect(evaluateSubmission(definition, 'complete', { pick: 'A', stars: 2 })).toMatchObject({
      score: 502,
      outcome: 'Sales',
    });
    expect(about('became the score')).toEqual(['right']);
  });

  it('reports an outcome quiz, keeps its endings, and takes no counter for the score', async () => {
    const { definition, about, notes } = await converted({
      fields: [question('pick', 'multiple_choice', AB)],
      variables: { counter_1: 0, counter_2: 0, winner: '', price: 20 },
      outcome: {
        variable: 'winner',
        choices: [{ counter_variable: 'counter_1' }, { counter_variable: 'counter_2' }],
      },
      logic: [
        logic('pick', calculate('add', constant(1), when('is', field('pick'), choice('ref-A')), 'counter_1')),
      ],
      thankyou_screens: ['Cat', 'Dog'].map((title) => ({ ref: title, title })),
    });
    expect(notes[0]).toMatchObject({ kind: 'logic', message: expect.stringContaining('outcome quiz') });
    expect(about('not stored')).toEqual(['price']);
    expect(definition.outcomes.map(({ name }) => name)).toEqual(['Dog', 'Cat']);
    expect(evaluateSubmission(definition, 'complete', { pick: 'A' }).score).toBe(0);
  });

  it('lets a legal question be refused where logic waits for that', async () => {
    const { definition } = await converted({
      fields: [question('terms', 'legal', {}, { required: true }), NAME],
      thankyou_screens: [
        { ref: 'in', title: 'In' },
        { ref: 'out', title: 'Out' },
      ],
      logic: [logic('terms', jump(ending('out'), when('is', field('terms'), constant(false))))],
    });
    expect(evaluateSubmission(definition, 'complete', { terms: 'I don’t accept' }).outcome).toBe('Out');
  });

  it('does not take a required file as proof that its question was reached', async () => {
    const { definition } = await converted({
      fields: [
        NAME,
        question('cv', 'file_upload', {}, { required: true }),
        question('skipped', 'date'),
        question('last', 'date'),
      ],
      logic: [
        logic('name', jump(field('skipped'), when('equal', field('name'), constant('x')))),
        logic('cv', jump(field('last'))),
      ],
    });
    const { shown } = readAnswers(definition, 'complete', { cv_not_received: 'cv.pdf' });
    expect(shown.map(({ fields }) => fields[0].key)).toEqual(['name', 'cv', 'last']);
  });

  it('splits a condition of more than 50 rules', async () => {
    const { definition } = await converted({
      fields: [NAME, question('a', 'date'), question('b', 'date')],
      logic: [
        logic(
          'name',
          jump(field('b'), when('or', ...times(120, (n) => when('equal', field('name'), constant(`n${n}`))))),
        ),
      ],
    });
    const steps = (name) => readAnswers(definition, 'complete', { name }).shown.length;
    expect(['n0', 'n119', 'n120'].map(steps)).toEqual([2, 2, 3]);
  });
});

describe('the report of a Typeform', () => {
  it('is empty when everything was carried over', async () => {
    expect(
      (await converted({ id: 'abc', fields: [NAME], settings: { language: 'en', is_public: true } })).notes,
    ).toEqual([]);
  });

  const FIELDS = [
    NAME,
    question('rank', 'ranking', AB),
    question('pay', 'payment'),
    question('last', 'email'),
  ];
  it.each([
    ['leads back', jump(field('name'))],
    ['not in the file', jump(field('gone'))],
    ['most answers point to', jump({ type: 'outcome', value: 'winner' })],
    ['no comparison “rhymes”', jump(field('last'), when('rhymes', field('name'), constant('a')))],
    ['became “contains”', jump(field('last'), when('begins_with', field('name'), constant('a')))],
    ['another answer', jump(field('last'), when('equal', field('name'), field('last')))],
    ['became a text box', jump(field('last'), when('is', field('rank'), choice('ref-A')))],
    ['not in the form', jump(field('last'), when('is', field('pay'), constant(true)))],
    ['holds text', jump(field('last'), when('equal', variable('tier'), constant('gold')))],
    ['only adds and subtracts', calculate('multiply', constant(2))],
    ['points must be', calculate('add', field('name'))],
  ])('names logic that %s', async (words, action) => {
    const { notes } = await converted({ fields: FIELDS, logic: [logic('rank', action)] });
    expect(notes[0]).toEqual({ kind: 'logic', message: expect.stringContaining(words), about: ['rank'] });
  });

  it('keeps the questions and endings to which only lost logic led', async () => {
    const { definition, about } = await converted({
      fields: [NAME, question('why', 'long_text')],
      thankyou_screens: [
        { ref: 'a', title: 'A' },
        { ref: 'b', title: 'B' },
      ],
      logic: [
        logic(
          'name',
          calculate('divide', constant(2)),
          jump(field('why'), when('equal', variable('score'), constant(0))),
          jump(ending('a')),
        ),
        logic('why', jump(ending('b'))),
      ],
    });
    expect([about('cannot calculate'), about('No path leads')]).toEqual([['name'], ['why', 'B']]);
    expect([definition.steps.length, definition.outcomes.length]).toEqual([2, 2]);
    expect(evaluateSubmission(definition, 'complete', { why: 'x' })).toMatchObject({
      outcome: 'A',
      answers: {},
    });
  });

  it('names what was left out, also settings that it has never heard of', async () => {
    const { about } = await converted({
      fields: [
        {
          ...question('a', 'email', { glitter: true, randomize: false }, { max_length: 5 }),
          attachment: { href: 'x' },
        },
        question('b', 'hologram'),
        question('c', 'calendly'),
      ],
      variables: { score: 0, price: 0, tier: 'gold' },
      settings: { show_cookie_consent: true, redirect_after_submit_url: 'javascript:alert(1)' },
      future: 1,
    });
    expect(
      ['Images', 'length', '“hologram”', 'Calendly', 'variables', 'web address', 'no such setting'].map(
        about,
      ),
    ).toEqual([
      ['a'],
      ['a'],
      ['b'],
      ['c'],
      ['tier'],
      ['The redirect after submitting'],
      ['glitter, in “a”', 'future', 'Cookie consent'],
    ]);
  });

  it('names the questions and choices past our limits', async () => {
    const many = question('many', 'dropdown', { choices: choices(...times(1001, String)) });
    const { fields, about } = await converted({
      variables: { score: 1 },
      fields: [many, ...times(200, (n) => question(`q${n}`, 'date'))],
    });
    expect([fields.length, about('200 fields'), about('first 1000')]).toEqual([
      200,
      ['q198', 'q199'],
      ['many'],
    ]);
  });

  it.each([
    ['at most 1000', { fields: times(1001, () => NAME) }],
    ['at most 3000', { fields: [NAME], logic: [logic('name', ...times(3001, () => jump(field('name'))))] }],
    [
      'levels deep',
      { fields: [times(50, String).reduce((inner) => question('g', 'group', { fields: [inner] }), NAME)] },
    ],
    ['error message, not a form: No such form', { code: 'FORM_NOT_FOUND', description: 'No such form' }],
    ['fields.0.type', { fields: [{ title: 'Hola' }] }],
  ])('refuses with "%s"', (words, form) => expect(imported(form)).rejects.toThrow(words));
});
