import { expect, it } from 'vitest';
import { responseValues } from './contact-values';

const TOOLS = {
  key: 'tools',
  type: 'multiple_choice',
  label: 'Tools',
  other: true,
  options: [{ value: 'a', label: 'Ink' }],
};
const listOf = (...labels) => ({
  type: 'options',
  options: labels.map((label) => ({ value: label.toUpperCase(), label })),
});

it.each([
  [{ type: 'text', options: null }, 'Ink, Pen', 0],
  [listOf('Ink', 'Pen', 'Other'), 'INK;PEN', 0],
  [listOf('Ink', 'Other'), 'INK;OTHER', 0],
  [listOf('Ink'), 'INK', 1],
])('sends a property only what it takes of "Other" (%#)', (property, sent, warnings) => {
  const result = responseValues(
    {
      definition: { steps: [{ fields: [TOOLS] }] },
      answers: { tools: ['a', 'Pen'] },
      utm: {},
      phase: 'partial',
    },
    { fields: { tools: 'tools' }, utm: {}, staticProperties: {}, properties: [{ id: 'tools', ...property }] },
  );
  expect([result.values, result.warnings.length]).toEqual([{ tools: sent }, warnings]);
});
