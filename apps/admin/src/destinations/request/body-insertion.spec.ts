import { describe, expect, it } from 'vitest';
import { bodyInsertion } from './body-insertion';
import { readBody, writeBody } from './read-body';
import { readFormBody } from './read-form-body';

const email = { label: 'Email', name: 'answers.email', member: 'email' };

function insertAt(body, cursor) {
  const { text, at = cursor } = bodyInsertion(email, {
    before: body.slice(0, cursor),
    after: body.slice(cursor),
  });
  return body.slice(0, at) + text + body.slice(at);
}

describe('inserting a placeholder into a body', () => {
  it.each([
    ['|', { email: '{{ answers.email }}' }],
    ['{}|', { email: '{{ answers.email }}' }],
    ['{"to": |}', { to: '{{ answers.email }}' }],
    ['{"to": "From |!"}', { to: 'From {{ answers.email }}!' }],
    ['{"to": "{{|"}', { to: '{{ answers.email }}' }],
    ['{"to": "{% if | %}x{% endif %}"}', { to: '{% if answers.email %}x{% endif %}' }],
    ['{"a": {"b": 1|}}', { a: { b: 1, email: '{{ answers.email }}' } }],
    ['{"a": {"b": 1}}|', { a: { b: 1 }, email: '{{ answers.email }}' }],
    ['{|"email": 1}', { email_2: '{{ answers.email }}', email: 1 }],
  ])('at the bar of %s', (typed, body) => {
    expect(readBody(insertAt(typed.replace('|', ''), typed.indexOf('|'))).body).toEqual(body);
  });

  it.each([
    ['to=|', { to: '{{ answers.email }}' }],
    ['a=1\n|', { a: '1', email: '{{ answers.email }}' }],
    ['|a=1', { email: '{{ answers.email }}', a: '1' }],
  ])('at the bar of the fields %j', (typed, body) => {
    expect(readFormBody(insertAt(typed.replace('|', ''), typed.indexOf('|'))).body).toEqual(body);
  });

  it('leaves the body readable, wherever the cursor is', () => {
    const body = writeBody({ name: 'Dear {{ answers.name }}\n', list: [10, true, {}], more: { a: null } });
    for (let cursor = 0; cursor <= body.length; cursor++)
      expect(JSON.stringify(readBody(insertAt(body, cursor)).body), `at ${cursor}`).toContain(
        'answers.email',
      );
  });
});
