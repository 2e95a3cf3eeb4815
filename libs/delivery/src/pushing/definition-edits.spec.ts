import fc from 'fast-check';
import { expect, it } from 'vitest';
import { undoneEdits } from './definition-edits';

const field = (key) => ({ key, type: 'text', label: key });
const PUSHED = { steps: [{ fields: ['a', 'b', 'c'].map(field) }, { fields: ['d', 'e', 'f'].map(field) }] };
const find = ({ steps }, key) => steps.flatMap(({ fields }) => fields).find((each) => each.key === key);

/** None touches what another does. */
const CHANGES = [
  (form) => (form.title = 'Hello'),
  (form) => (form.steps[1].partialSubmit = true),
  (form) => (find(form, 'a').label = 'Other'),
  (form) => (find(form, 'a').required = true),
  (form) => (find(form, 'b').prefill = false),
  (form) => form.steps[0].fields.unshift(field('new')),
  (form) => (form.steps[1].fields = form.steps[1].fields.filter(({ key }) => key !== 'e')),
  (form) => (form.outcomes = [{ id: 'won', name: 'Won' }]),
];

function changed(changes) {
  const form = structuredClone(PUSHED);
  for (const change of changes) change(form);
  return form;
}

it('finds an edit undone exactly when the file lacks it, whatever else the file changes', () => {
  fc.assert(
    fc.property(fc.subarray(CHANGES), fc.subarray(CHANGES), fc.boolean(), (edits, inFile, isPublished) => {
      const draft = changed(edits);
      const isUndone = edits.some((edit) => !inFile.includes(edit));
      expect(
        undoneEdits({ pushed: PUSHED, live: isPublished ? draft : PUSHED, draft }, changed(inFile)),
      ).toEqual({
        draft: isUndone && !isPublished,
        live: isUndone && isPublished,
      });
    }),
  );
});

it('guards a new order, and a published edit that the draft has taken back', () => {
  const moved = changed([(form) => form.steps[0].fields.push(form.steps[1].fields.shift())]);
  expect(undoneEdits({ pushed: PUSHED, live: PUSHED, draft: moved }, PUSHED).draft).toBe(true);
  expect(undoneEdits({ pushed: PUSHED, live: changed([CHANGES[0]]), draft: PUSHED }, PUSHED).live).toBe(true);
});
