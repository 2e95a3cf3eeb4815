import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkSwitch, UnconfirmedSwitch } from './account-switch';
import { displayNames } from './display-names';

describe('the names that connections are shown by', () => {
  it('always differ within a provider, and the oldest keeps its own', () => {
    const text = fc.constantFrom('Acme', 'acme', 'Acme (2)', 'Acme (3)', 'Globex');
    const named = fc.array(fc.record({ name: fc.option(text), label: text }), { minLength: 1 });
    fc.assert(
      fc.property(named, (all) => {
        const names = displayNames(all.map((each, id) => ({ ...each, id, provider: 'slack' })));
        expect(new Set([...names.values()].map((name) => name.toLowerCase())).size).toBe(all.length);
        expect(names.get(0)).toBe(all[0].name ?? all[0].label);
      }),
    );
  });
});

it('naming one connection renumbers no other', () => {
  const all = [null, '#sales', null].map((name, id) => ({ id, name, provider: 'slack', label: 'Webhook' }));
  expect([...displayNames(all).values()]).toEqual(['Webhook', '#sales', 'Webhook (3)']);
});

describe('a reconnect whose account is not known', () => {
  const stored = (id, token) => ({ account: { id, label: 'CRM' }, credential: { token } });
  const reconnect = (from, to, switchAccount) => () =>
    checkSwitch({ title: 'HubSpot' }, from, to, { inUse: true, switchAccount });

  it.each([
    ['1', ''],
    ['', '1'],
    ['', ''],
  ])('from %j to %j is asked about, and is not refused outright', (from, to) => {
    expect(reconnect(stored(from, 'old'), stored(to, 'new'), false)).toThrow(UnconfirmedSwitch);
    expect(reconnect(stored(from, 'old'), stored(to, 'new'), true)).not.toThrow();
    expect(reconnect(stored(from, 'old'), stored(to, 'old'), false)).not.toThrow();
  });
});
