import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { field, formOf, LEAD_FORM, rule } from '../form/forms.fixture';
import { changeText, definitionChanges, MOST_CHANGES } from '.';

const FORM = {
  ...LEAD_FORM,
  title: 'Demo',
  theme: { accent: '#112233', radius: 0 },
  wording: { next: 'Weiter' },
  steps: [
    ...LEAD_FORM.steps,
    {
      title: 'Last',
      hideIf: { type: 'any', conditions: [rule('terms', 'is', false), rule('seats', 'less_than', 3)] },
      fields: [field('cv', 'file', { accept: ['.pdf', '.odt'], prefill: false })],
    },
  ],
};
const copy = (value) => JSON.parse(JSON.stringify(value));
const lines = (before, after) => definitionChanges(before, after).map(changeText);
function linesAfter(edit) {
  const edited = copy(FORM);
  edit(edited);
  return lines(FORM, edited);
}

/** The path of everything in a value, itself included. */
const pathsIn = (value, path = []) => [
  path,
  ...(typeof value === 'object'
    ? Object.keys(value).flatMap((name) => pathsIn(value[name], [...path, name]))
    : []),
];
const valueAt = (value, path) => path.reduce((holder, name) => holder[name], value);

describe('the changes between definitions', () => {
  it.each([
    [
      (form) => form.steps[0].fields.unshift(field('name', 'text', { label: 'Your name', required: true })),
      [
        'Question “Your name”: added (text field in step 1, key name)',
        'Question “Your name”, required: no → yes',
      ],
    ],
    [
      (form) => form.steps.unshift({ fields: [field('name')] }),
      ['Step 1: added', 'Question “name”: added (text field in step 1, key name)'],
    ],
    [(form) => form.steps.unshift(form.steps.pop()), ['Step 1 “Last”: moved from place 4 to place 1']],
    [
      (form) => form.steps[2].fields.push(form.steps[2].fields.shift()),
      ['Question “phone”: moved from place 1 in step 3 to place 8 in step 3'],
    ],
    [
      (form) => form.steps[3].fields.push(form.steps[1].fields.pop()),
      ['Question “site”: moved from place 2 in step 2 to place 2 in step 4'],
    ],
    [
      (form) =>
        Object.assign(form, JSON.parse(JSON.stringify(form).replaceAll('"key":"plan"', '"key":"tier"'))),
      ['Question “plan”, key: “plan” → “tier”'],
    ],
    [
      (form) =>
        (form.steps[1].showIf = {
          type: 'all',
          conditions: [rule('plan', 'is', 'solo'), rule('email', 'answered')],
        }),
      ['Step 2, show only if: “plan” is Team → “plan” is Solo and “email” is answered'],
    ],
    [
      (form) =>
        form.steps[0].fields[3].options.splice(
          0,
          1,
          { value: 'big', label: 'Big' },
          { value: 'team', label: 'Teams' },
        ),
      [
        'Question “plan”, option “Big”: added',
        'Question “plan”, option “Teams” label: “Team” → “Teams”',
        'Question “plan”, option “Teams” points: 10 → not set',
      ],
    ],
    [
      (form) => form.steps[1].fields[0].ranges.pop(),
      ['Question “seats”, points by range: up to 99 earns 5, 99 or more earns 20 → up to 99 earns 5'],
    ],
    [
      (form) => (form.outcomes[1].ending = { title: 'Bye' }),
      ['Outcome “Self-serve”, ending title: not set → “Bye”'],
    ],
    [
      (form) => Object.assign(form, { theme: { radius: 0 }, wording: { next: 'Los' } }),
      ['Design, accent: “#112233” → not set', 'Wording, next: “Weiter” → “Los”'],
    ],
    [(form) => Object.assign(form.steps[3].fields[0], { maxFiles: 5, maxMegabytes: 25 }), []],
    [(form) => (form.steps[3].fields[0].maxFiles = 2), ['Question “cv”, most files: 5 → 2']],
    [
      (form) => form.steps[3].fields.push(field('stars', 'rating', { min: 1, max: 10 })),
      ['Question “stars”: added (rating field in step 4, key stars)', 'Question “stars”, maximum: 5 → 10'],
    ],
  ])('name just what was done: %#', (edit, expected) => expect(linesAfter(edit)).toEqual(expected));

  it('are none for another spelling of the same form', () => {
    const respelt = (value, random) => {
      if (Array.isArray(value)) return value.map((item) => respelt(item, random));
      if (typeof value !== 'object') return value;
      const blanks =
        'label' in value && 'key' in value
          ? { required: false, description: '', inputNames: [], points: 0 }
          : {};
      const members = Object.entries({
        ...(random() && blanks),
        ...(random() && { absent: undefined }),
        ...value,
      });
      const same = Object.fromEntries(
        (random() ? members.reverse() : members).map(([name, part]) => [name, respelt(part, random)]),
      );
      return 'operator' in value && random() ? { type: 'any', conditions: [same] } : same;
    };
    fc.assert(
      fc.property(fc.infiniteStream(fc.boolean()), (coins) => {
        const random = () => coins.next().value;
        expect(definitionChanges(respelt(FORM, random), respelt(FORM, random))).toEqual([]);
      }),
    );
  });

  it('include any one mutation of any member, also of one that the model lacks today', () => {
    const OTHER_TYPE = { all: 'any', any: 'all', answer: 'score', text: 'email' };
    function* mutations(value, name) {
      if (value === 'score') return;
      if (name === 'type') yield OTHER_TYPE[value] ?? 'text';
      else if (name === 'operator') yield value === 'is' ? 'is_not' : 'is';
      else if (typeof value === 'string') yield* [`${value}x`, ''];
      else if (typeof value === 'number') yield value + 1;
      else if (typeof value === 'boolean') yield !value;
      else if (Array.isArray(value)) {
        yield* [value.slice(1), [...value, value[0]]];
        if (value.length > 1) yield [...value].reverse();
      } else {
        for (const later of [true, false, 0, 'x', ['x'], { deep: { er: 1 } }]) yield { ...value, later };
      }
    }
    for (const path of pathsIn({ form: FORM }).slice(1))
      for (const mutated of mutations(valueAt({ form: FORM }, path), path.at(-1))) {
        const holder = { form: copy(FORM) };
        valueAt(holder, path.slice(0, -1))[path.at(-1)] = mutated;
        for (const changes of [definitionChanges(FORM, holder.form), definitionChanges(holder.form, FORM)]) {
          expect(changes, path.join('.')).not.toEqual([]);
          for (const { kind, before, after } of changes)
            if (kind === 'changed') expect(before).not.toBe(after);
        }
      }
  });

  it('are none exactly when questions are arranged alike, also in drafts with repeated keys and empty steps', () => {
    const arrangements = fc
      .array(fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 2 }), { maxLength: 3 })
      .map((steps) => ({ steps: steps.map((keys) => ({ fields: keys.map((key) => field(key)) })) }));
    fc.assert(
      fc.property(arrangements, arrangements, (one, other) => {
        expect(lines(one, copy(one))).toEqual([]);
        expect(lines(one, other).length === 0).toBe(JSON.stringify(one) === JSON.stringify(other));
      }),
      { numRuns: 1000 },
    );
  });

  it('show where long texts differ, on one line that a terminal only prints', () => {
    const text = 'word '.repeat(900);
    const [line] = lines(
      { steps: [], description: `${text}old` },
      { steps: [], description: `${text}\u001b[2J\nnew` },
    );
    expect(line).toMatch(/^Form, introduction: ….{40}old” → ….{40} \[2J↵new”$/);
  });

  it('stay few for the largest form', () => {
    const largest = (mark) => {
      const options = Array.from({ length: 1000 }, (_, i) => ({ value: `${i}`, label: `${mark}${i}` }));
      return formOf(...Array.from({ length: 200 }, (_, i) => field(`q${i}`, 'dropdown', { options })));
    };
    const all = lines(largest('a'), largest('b'));
    expect(all).toHaveLength(MOST_CHANGES + 1);
    expect(all[20]).toBe('Question “q0”: more changes to its options');
    expect(all.at(-1)).toBe('Only the first 500 changes are listed.');
  });
});
