import { formDefinitionSchema } from '@waybill/contracts';
import { definitionProblems, evaluateSubmission, FIELD_TYPES, sampleAnswers } from '@waybill/domain';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { pointsBounds } from '../../../conditions/score-bounds';
import { newRule, operatorsOf, subjectsIn, withOperator } from '../../../conditions/rules';
import { conditionWords } from '../../../conditions/words';
import { TEMPLATES } from '../../forms/templates';
import { copyOf } from '../../../edits/copy-of';
import { fromSnapshot, toSnapshot } from '../draft/snapshot';
import { newlyBroken, settledValues } from './breakage';
import { differences } from './differences';
import { keyFrom, keysOf, renameKey, renameOption } from './keys';
import { newField, withType } from './new-field';
import { followsLabel, newOption, replaceStandIns, valueFor } from './options';
import { copyOfStep } from './structure';

const LEAD = TEMPLATES.lead.definition;
const formOf = (...fields) => ({ steps: [{ fields }] });
const dependent = (needs) => ({
  label: 'CRM',
  condition: null,
  fieldsUsed: [],
  takesPartials: false,
  ...needs,
});

function edited(edit, form = LEAD) {
  const copy = copyOf(form);
  edit(copy);
  return copy;
}

describe('keys', () => {
  it.each([
    ['What’s your role?', 'whats_your_role'],
    ['会社名', '会社名'],
    ['2030', 'field_2030'],
    ['🎉 ?', 'question'],
    ['How many people work at your company right now?', 'how_many_people_work_at_your_company'],
  ])('names %j %j', (label, key) => expect(keyFrom(label)).toBe(key));

  it('are valid whatever the label', () => {
    fc.assert(
      fc.property(
        fc.oneof(fc.string({ unit: 'grapheme', size: 'large' }), fc.stringMatching(/^[\d a]{35,50}$/)),
        (label) => {
          expect(
            formDefinitionSchema.safeParse(formOf({ key: keyFrom(label), type: 'text', label: 'Q' })).error,
          ).toBeUndefined();
        },
      ),
    );
  });

  it('take their conditions along when they or an option are renamed', () => {
    const form = edited((copy) => {
      const [timeline] = copy.steps[2].fields;
      renameKey(copy, timeline, 'start');
      renameOption(copy, timeline, 0, 'now');
    });
    expect(form.steps[2].fields[1].showIf).toMatchObject({ key: 'start', value: 'now' });
  });

  it('are new in a copied step, whose logic tests its own fields', () => {
    const copy = copyOfStep(LEAD.steps[2], keysOf(LEAD));
    expect(copy.fields).toMatchObject([
      { key: 'timeline_2' },
      { key: 'phone_2', showIf: { key: 'timeline_2' } },
    ]);
    expect(LEAD.steps[2].fields[1].showIf.key).toBe('timeline');
  });
});

describe('options', () => {
  const ENTERPRISE = { value: 'Large', label: 'Enterprise' };

  it('take their label as their value, with a number if another has it', () => {
    expect(valueFor(' Small ', [ENTERPRISE])).toBe('Small');
    expect(newOption([ENTERPRISE], 'large')).toEqual({ value: 'large 2', label: 'large' });
  });

  it('follow their label from a stand-in or a numbered value, but not from one chosen by hand', () => {
    const values = ['Large', 'Large 2', 'Option 4', 'xl'];
    expect(values.filter((value) => followsLabel({ value, label: 'Large' }))).toEqual(values.slice(0, 3));
  });

  it('give up a stand-in before publishing, unless responses are stored under it', () => {
    const options = ['Old', 'Huge', 'Option 3'].map((label, i) => ({ value: `Option ${i + 1}`, label }));
    const definition = { steps: [{ fields: [{ key: 'size', type: 'dropdown', label: 'Size', options }] }] };
    replaceStandIns(definition, () => ['Option 1']);
    expect(options.map(({ value }) => value)).toEqual(['Option 1', 'Huge', 'Option 3']);
  });

  it('never start from a value that is published or tested', () => {
    const live = formOf({ key: 'size', type: 'dropdown', options: [{ value: 'Option 2' }] });
    const condition = { type: 'answer', key: 'size', operator: 'is', value: 'Option 3' };
    const settled = settledValues('size', live, [dependent({ condition })]);
    expect(newOption([ENTERPRISE], undefined, settled).value).toBe('Option 4');
  });
});

describe('a rule on a hidden value', () => {
  const field = { key: 'budget', type: 'hidden' };
  const is = (value) => ({ type: 'answer', key: 'budget', operator: 'is', value });

  it('needs a number to be more or less than, and keeps its text either way', () => {
    expect(withOperator(is('5 000'), 'at_least', field).value).toBe(5000);
    const unread = withOperator(is('10k'), 'at_least', field);
    expect(unread.unreadable.value.text).toBe('10k');
    expect(withOperator(unread, 'is', field)).toEqual(is('10k'));
    expect(withOperator(unread, 'answered', field)).toEqual({ ...is(), operator: 'answered' });
  });
});

describe('what the builder offers can be published', () => {
  it.each(Object.entries(TEMPLATES))(
    'the %s template, which takes its own sample answers',
    (_, { definition }) => {
      expect(formDefinitionSchema.parse(definition)).toEqual(definition);
      expect(evaluateSubmission(definition, 'complete', sampleAnswers(definition)).ok).toBe(true);
    },
  );

  it.each(FIELD_TYPES)('a new %s field, turned into any other type', (type) => {
    const field = { ...newField(type, new Set()), min: 20, defaultValue: 'x' };
    for (const other of FIELD_TYPES) expect(definitionProblems(formOf(withType(field, other)))).toEqual([]);
  });

  it('the first rule about any kind of question', () => {
    const fields = FIELD_TYPES.filter((type) => type !== 'text_block').map((type) => ({
      ...newField(type, new Set()),
      key: type,
    }));
    const scope = { definition: formOf(...fields), fields, rules: ['answer'] };
    for (const [index, { rule }] of subjectsIn(scope).entries()) {
      expect(
        definitionProblems(formOf(...fields, { key: 'last', type: 'text', label: 'Q', showIf: rule })),
      ).toEqual([]);
      expect(operatorsOf(rule, fields[index])).toContain(rule.operator);
    }
    expect(newRule({ ...scope, fields: [] })).toBeUndefined();
  });
});

describe('a change breaks', () => {
  const QUALIFIED = { type: 'outcome', operator: 'is', value: 'qualified' };
  const PHONE = ['the logic of “A number we can call today”'];

  it.each([
    ['logic whose question goes', (form) => form.steps[2].fields.shift(), {}, PHONE],
    ['logic whose question moves after it', (form) => form.steps[2].fields.reverse(), {}, PHONE],
    ['logic whose option goes', (form) => form.steps[2].fields[0].options.shift(), {}, PHONE],
    [
      'a mapping',
      (form) => form.steps[1].fields.shift(),
      { fieldsUsed: ['company'] },
      ['the mapping of “company” in CRM'],
    ],
    [
      'a template whose question gets another key',
      (form) => (form.steps[1].fields[0].key = 'employer'),
      { fieldsUsed: ['company'], templated: true },
      ['the placeholder for “company” in CRM'],
    ],
    [
      'a condition on an outcome',
      (form) => form.outcomes.shift(),
      { condition: QUALIFIED },
      ['the condition of CRM'],
    ],
    [
      'a partial trigger',
      (form) => form.steps.shift(),
      { takesPartials: true },
      ['a text that quotes an answer', 'the partial responses of CRM'],
    ],
    [
      'an outcome that nobody can reach',
      (form) => form.steps[1].fields.pop(),
      {},
      ['the score that “Qualified” asks for'],
    ],
    ['nothing by renaming', (form) => (form.outcomes[0].name = 'Hot'), { condition: QUALIFIED }, []],
    ['nothing that was broken before', (form) => form.steps[1].fields.shift(), { fieldsUsed: ['gone'] }, []],
  ])('%s', (_, edit, needs, broken) => {
    expect(newlyBroken(LEAD, edited(edit), [dependent(needs)])).toEqual(broken);
  });
});

describe('a translated form', () => {
  const GERMAN = { name: { label: 'Ihr Name' }, why: { label: 'Warum, {{name}}?' } };
  const snapshot = toSnapshot({
    ...formOf({ key: 'name', type: 'text', label: 'Name' }, { key: 'why', type: 'text', label: 'Why?' }),
    translations: { de: { fields: GERMAN } },
  });

  it.each(FIELD_TYPES)('keeps the translation of a question that is turned into a %s', (type) => {
    const form = fromSnapshot(snapshot);
    form.steps[0].fields[0] = withType(form.steps[0].fields[0], type);
    expect(JSON.parse(toSnapshot(form)).translations.de.fields).toEqual(GERMAN);
  });

  it('is broken by deleting a question that only a translation quotes', () => {
    const after = fromSnapshot(snapshot);
    after.steps[0].fields.shift();
    expect(newlyBroken(fromSnapshot(snapshot), after, [])).toEqual(['a text that quotes an answer']);
  });
});

describe('in words', () => {
  it('a condition', () => {
    const any = {
      type: 'any',
      conditions: [LEAD.outcomes[0].when, { type: 'answer', key: 'gone', operator: 'answered' }],
    };
    const all = { type: 'all', conditions: [{ type: 'outcome', operator: 'is', value: 'qualified' }, any] };
    expect(conditionWords(all, LEAD)).toBe(
      'outcome is Qualified and (score is at least 30 or the removed question “gone” is answered)',
    );
  });

  it('how two versions differ, whatever order their members are in', () => {
    expect(differences(LEAD, formDefinitionSchema.parse(LEAD))).toEqual([]);
    const changed = edited((form) => {
      form.steps[1].fields.shift();
      form.theme = { radius: 0 };
    });
    expect(differences(LEAD, changed)).toEqual(['“Company”', 'the design']);
  });

  it('the points that a question can give', () => {
    const options = [0.1, 0.2, -4].map((points) => ({ points }));
    expect(pointsBounds({ type: 'multiple_choice', options })).toEqual({ least: -4, most: 0.3 });
    expect(pointsBounds({ type: 'dropdown', options, points: 1 })).toEqual({ least: -3, most: 1.2 });
    expect(pointsBounds({ type: 'text' })).toBeUndefined();
  });
});
