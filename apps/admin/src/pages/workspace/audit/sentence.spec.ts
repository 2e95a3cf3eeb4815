import { AUDIT_ACTIONS } from '@waybill/contracts';
import { expect, it } from 'vitest';
import { detailLines } from './details';
import { sentenceOf } from './sentence';

const BARE = { actor: { id: 'a', name: 'Ada' }, form: null, target: null, details: {} };
const FULL = { ...BARE, form: { id: 'f', name: 'Jobs {target}' }, target: { id: 't', name: 'CRM' } };
const textOf = (entry) =>
  sentenceOf(entry)
    .parts.map(({ text }) => text)
    .join('');

it('words every action, and leaves out neither its form nor its target', () => {
  for (const action of Object.keys(AUDIT_ACTIONS).filter((each) => each !== 'account.sign_in_failed')) {
    expect(textOf({ ...BARE, action })).toMatch(/^Ada [a-z][^{}]+\.$/);
    for (const name of ['Jobs {target}', 'CRM']) expect(textOf({ ...FULL, action })).toContain(name);
  }
});

it('does not blame a failed sign-in on the account’s owner', () => {
  expect(textOf({ ...BARE, action: 'account.sign_in_failed' })).toBe('Someone failed to sign in as Ada.');
});

it('tells a count once', () => {
  const entry = { ...FULL, action: 'repair.retried', details: { count: 1200 } };
  expect(textOf(entry)).toMatch(/^Ada retried 1,200 deliveries to CRM in /);
  expect(detailLines(entry, sentenceOf(entry).told, 'UTC')).toEqual([]);
});
