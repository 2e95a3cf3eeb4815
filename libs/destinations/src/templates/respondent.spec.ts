import { describe, expect, it } from 'vitest';
import { presetsWithStandIns } from '../presets/presets.fixture';
import { templateProblems } from './check';
import { renderText } from './render';
import { DEFINITION, scopeOf } from './templates.fixture';

const respondent = {
  id: 'u42',
  name: 'Grace',
  email: 'grace@example.com',
  traits: { plan: 'pro', "o'clock": 4 },
};
const problems = (text) => templateProblems(text, { field: 'body', definition: DEFINITION });

describe('the respondent in a template', () => {
  const template = String.raw`{% if respondent %}{{ respondent.id }} {{ respondent.traits.plan }} {{ respondent.traits['o\'clock'] }}{% else %}nobody{{ respondent.email }}{% endif %}`;

  it('is the verified one, and never an answer', () => {
    const render = (changes) =>
      renderText(template, scopeOf({ respondent: 'me' }, changes), { escape: 'none' });
    expect([render({ respondent }), render({})]).toEqual(['u42 pro 4', 'nobody']);
  });

  it('may have any trait, but no other member', () => {
    expect(problems(template)).toEqual([]);
    expect(problems('{{ respondent.emial }}')[0].message).toContain('Did you mean email?');
  });
});

describe('the respondent in a chat', () => {
  const standIn = presetsWithStandIns();

  it('is listed, and leaves a message that fits however large it is', async () => {
    const { send, account } = standIn('discord');
    const traits = Object.fromEntries(Array.from({ length: 50 }, (_, i) => [`trait${i}`, 'x'.repeat(100)]));
    await send({ name: 'Ada' }, { respondent });
    await send({ name: 'Ada' }, { respondent: { ...respondent, traits } });
    await send({ 'Verified respondent': 'Eve' }, { utm: { 'Verified respondent': 'Eve' } });
    const [usual, large, posing] = account.requests.map(({ body }) => body.content);
    expect(usual).toMatch(/\*\*Verified respondent:\*\* Grace, grace.*example.com, ID u42, plan: pro/);
    expect(large).toContain('ID u42\n');
    expect(posing).not.toContain('**Verified respondent');
  });
});
