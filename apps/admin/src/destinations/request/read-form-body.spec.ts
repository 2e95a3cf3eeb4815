import { describe, expect, it } from 'vitest';
import { readFormBody } from './read-form-body';

describe("a form's fields as people type them", () => {
  it.each([
    '{"To": "+1 555", "lead[name]": "{{ answers.name | default: \'a&b=%20\' }}"}',
    "To=%2B1%20555&lead%5Bname%5D={{ answers.name | default: 'a&b=%20' }}",
    'To = +1 555\r\n\r\nlead[name]={{ answers.name | default: ‘a&b=%20’ }}\n',
  ])('reads %s', (text) => {
    expect(readFormBody(text).body).toEqual({
      To: '+1 555',
      'lead[name]': "{{ answers.name | default: 'a&b=%20' }}",
    });
  });

  it.each([
    ['a=1\nb=R&D', 8, /%26/],
    ['a=1&a=2', 4, /listed twice/],
  ])('refuses %s', (text, offset, problem) => {
    expect(readFormBody(text)).toEqual({ offset, problem: expect.stringMatching(problem) });
  });
});
