import { expect, it } from 'vitest';
import { Admission } from './admission';

it('admits settles first, and a claim after every four', async () => {
  const admission = new Admission();
  const order = [];
  const purposes = [...Array(3).fill('claim'), ...Array(9).fill('settle')];
  await Promise.all(purposes.map((purpose) => admission.run(purpose, async () => order.push(purpose[0]))));
  expect(order.join('')).toBe('sssscsssscsc');
});
