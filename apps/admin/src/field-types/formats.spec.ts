import { evaluateSubmission, loadRuleTools } from '@waybill/domain';
import { expect, it } from 'vitest';
import { FORMATS } from './formats';

it.each(FORMATS)('the format $name takes its own example, and says its message', async (format) => {
  const { type, pattern, example, message } = format;
  const form = { steps: [{ fields: [{ key: 'q', label: 'Q', type, pattern, patternMessage: message }] }] };
  await loadRuleTools(form);
  const wrong = { text: '#1', phone: '2025550100', url: 'example.com/linkedin.com/a' }[type];
  expect(evaluateSubmission(form, 'complete', { q: example }).ok).toBe(true);
  expect(evaluateSubmission(form, 'complete', { q: wrong }).errors).toMatchObject([{ message }]);
});
