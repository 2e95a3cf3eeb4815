import { describe, expect, it } from 'vitest';
import { conditionSchema, draftDefinitionSchema, formDefinitionSchema } from './form-definition';

const field = (key, more = {}) => ({ key, type: 'text', label: 'Question', ...more });
const formOf = (...fields) => ({ steps: [{ fields }] });
const answered = (key) => ({ type: 'answer', key, operator: 'answered' });
const nested = (depth) =>
  Array.from({ length: depth }).reduce((inner) => ({ type: 'all', conditions: [inner] }), answered('a'));
const refusedPaths = (schema, input) =>
  schema.safeParse(input).error?.issues.map(({ path }) => path.join('.'));

describe('a publishable definition', () => {
  it('needs only steps of keyed, typed and labelled fields', () => {
    const keys = ['email', 'firstName', 'first_name', 'q-1', 'prénom', 'constructor'];
    const minimal = {
      steps: [{ partialSubmit: true, fields: keys.map((key) => field(key, { required: true })) }],
    };
    expect(formDefinitionSchema.parse(minimal)).toEqual(minimal);
  });

  it('takes plain strings as options, and cleans text', () => {
    const parsed = formDefinitionSchema.parse(
      formOf(field('a', { type: 'dropdown', label: ' Size\0 ', options: ['S'] })),
    );
    expect(parsed.steps[0].fields[0]).toMatchObject({ label: 'Size', options: [{ value: 'S', label: 'S' }] });
  });

  const second = 'steps.0.fields.1';
  it.each([
    [`${second}.key`, field('a')],
    [`${second}.key`, field('__proto__')],
    [`${second}.key`, field('12')],
    [`${second}.label`, field('b', { label: ' ' })],
    [`${second}.options`, field('b', { type: 'dropdown' })],
    [`${second}.options.1.value`, field('b', { type: 'dropdown', options: ['x', 'X'] })],
    [`${second}.max`, field('b', { type: 'number', min: 2, max: 1 })],
    [`${second}.max`, field('b', { type: 'rating', max: 500 })],
    [`${second}.min`, field('b', { type: 'multiple_choice', options: ['x'], min: 2 })],
    [`${second}.defaultValue`, field('b', { type: 'email', defaultValue: 'nobody' })],
    [`${second}.showIf.key`, field('b', { showIf: answered('b') })],
    [
      `${second}.hideIf.conditions.0.key`,
      field('b', { hideIf: { type: 'any', conditions: [answered('gone')] } }),
    ],
    [`${second}.showIf.conditions`, field('b', { showIf: { type: 'any', conditions: [] } })],
    [`${second}.showIf.type`, field('b', { showIf: { type: 'score', operator: 'is', value: 1 } })],
    [
      `${second}.showIf.operator`,
      field('b', { showIf: { ...answered('a'), operator: 'at_least', value: 1 } }),
    ],
    [`${second}.showIf.value`, field('b', { showIf: { ...answered('a'), operator: 'is' } })],
  ])('is refused at %s, though it is a fine draft (case %#)', (path, faulty) => {
    const definition = formOf(field('a'), faulty);
    expect(refusedPaths(formDefinitionSchema, definition)).toEqual([path]);
    expect(refusedPaths(draftDefinitionSchema, definition)).toBeUndefined();
  });

  it('refuses a rule about an option that was removed', () => {
    const showIf = { type: 'answer', key: 'a', operator: 'is', value: 'gone' };
    const definition = formOf(field('a', { type: 'dropdown', options: ['x'] }), field('b', { showIf }));
    expect(refusedPaths(formDefinitionSchema, definition)).toEqual([`${second}.showIf.value`]);
  });

  it('refuses unreachable and repeated outcomes, and redirects that are not http(s)', () => {
    const outcomes = [
      { id: 'a', name: 'Hot' },
      { id: 'a', name: 'hot', ending: { redirectUrl: 'javascript:void 0' } },
    ];
    expect(refusedPaths(formDefinitionSchema, { ...formOf(field('a')), outcomes })).toEqual([
      'outcomes.0.when',
      'outcomes.1.id',
      'outcomes.1.name',
      'outcomes.1.ending.redirectUrl',
    ]);
  });

  it('needs a field, which a draft does not', () => {
    expect(refusedPaths(formDefinitionSchema, { steps: [] })).toEqual(['steps']);
    expect(refusedPaths(formDefinitionSchema, formOf())).toEqual(['steps.0.fields']);
    expect(refusedPaths(draftDefinitionSchema, formOf())).toBeUndefined();
  });
});

describe('limits', () => {
  it.each([formDefinitionSchema, draftDefinitionSchema])(
    'allow 200 fields over all steps, and no more',
    (schema) => {
      const withFields = (count) => ({
        steps: [
          { fields: [field('a')] },
          { fields: Array.from({ length: count - 1 }, (_, n) => field(`q${n}`)) },
        ],
      });
      expect(refusedPaths(schema, withFields(200))).toBeUndefined();
      expect(refusedPaths(schema, withFields(201))).toEqual(['steps']);
    },
  );

  it('refuse a text that is too long without examining the rest of it', () => {
    const label = `${'a'.repeat(10_000)} {{b}}`;
    expect(refusedPaths(formDefinitionSchema, formOf(field('a', { label }), field('b')))).toEqual([
      'steps.0.fields.0.label',
    ]);
  });

  it('allow groups three deep, and refuse any deeper without following them', () => {
    expect(refusedPaths(conditionSchema, nested(3))).toBeUndefined();
    for (const depth of [4, 20_000]) {
      expect(conditionSchema.safeParse(nested(depth)).error.issues[0].message).toContain('at most 3 deep');
    }
  });
});
