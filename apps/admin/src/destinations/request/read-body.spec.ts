import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { lineAt, readBody, writeBody } from './read-body';

function problemIn(text) {
  const { problem, offset } = readBody(text);
  return `${lineAt(text, offset)}: ${problem}`;
}

describe('a body as people type it', () => {
  const clean = {
    name: '{{ answers.name | default: "n/a" }}',
    seats: '{{ answers.seats }}',
    tags: [1, true],
  };

  it.each([
    ['clean', writeBody(clean)],
    [
      'with quotes inside a filter',
      '{"name": "{{ answers.name | default: "n/a" }}", "seats": "{{ answers.seats }}", "tags": [1, true]}',
    ],
    [
      'from a word processor',
      '\ufeff{“name”:\u00a0“{{\u00a0answers.name | default: “n/a” }}”,\r\n“seats”: „{{ answers.seats }}“, ‘tags’: [1, true]}',
    ],
    [
      'with bare placeholders and last commas',
      '{"name": {{ answers.name | default: "n/a" }}, "tags": [1, true,], "seats": {{ answers.seats | json }},}',
    ],
    [
      'from a code block of JavaScript',
      '```js\n{ name: \'{{ answers.name | default: "n/a" }}\', // who\n /* how many */ tags: [1, true], seats: {{ answers.seats }}};\n```',
    ],
  ])('is the same %s', (_, text) => {
    expect(readBody(text).body).toEqual(clean);
  });

  it.each([
    ['["{{ answers.tags | join: "," }}"]', ['{{ answers.tags | join: "," }}']],
    ['["“Hi”, it’s {{ a | default: \'it’s “x”\' }}"]', ["“Hi”, it’s {{ a | default: 'it’s “x”' }}"]],
    ["['it's', ‘{{ a | default: ‘it’s’ }}’]", ["it's", "{{ a | default: 'it’s' }}"]],
    [' \n', null],
    ['[{{ a }} {{ b }}]', ['{{ a }} {{ b }}']],
    ['["{{ a", "{{ b }}"]', ['{{ a', '{{ b }}']],
  ])('reads %s as it was meant', (text, body) => {
    expect(readBody(text).body).toEqual(body);
  });

  it.each([
    ['{\n"a": 1\n"b": 2\n}', /^2: A comma is missing after the value\.$/],
    ['{\n"a": "say "hi""\n}', /^2: A comma is missing.*\\"/],
    ['{\n"a": "one\ntwo"\n}', /^2: A closing quote is missing/],
    ['{\n"a": "one”\n}', /^2: .*curly/],
    ['{\n"a": [\n1\n}', /^4: This } comes where a ] should/],
    ['{\n"a": {\n"b": 1\n}', /^1: The { here is never closed/],
    ['{"a": 1}\n}', /^2: The body has ended/],
    ['"a": 1', /^1: Put { before/],
    ['{\n"a" 1}', /^2: A colon is missing after “a”/],
    ['{"a": 1,\n"a": 2}', /^2: “a” is listed twice/],
    ['{"a":\n,}', /^2: A value is missing/],
    ['{"a": Hello {{ b }}}', /^1: Put quotes around .* Hello/],
    ['{"a": {{ b }} seats}', /^1: Put quotes around/],
    ['{\n"a": {{ b,\n"c": 1}', /^2: A {{ is never closed/],
    ['{"zip": 02138}', /^1: Put quotes around .* 02138/],
    ['{"a": True}', /^1: Write true/],
    ['{"id": 1234567890123456789}', /^1: .*would lose digits/],
    ['{"a": "C:\\docs"}', /^1: Write a backslash/],
    ['{"a": 1\n{% if b %}, "b": 2{% endif %}}', /^2: {% … %} works only between quotes/],
    ['['.repeat(50_000), /nested too deeply/],
  ])('names the line and cause in case %#', (text, expected) => {
    expect(problemIn(text)).toMatch(expected);
  });

  it('knows the line of each value', () => {
    const text = writeBody({ a: 1, b: [{ c: 'x' }] });
    expect(lineAt(text, readBody(text).offsets.get('b.0.c'))).toBe(5);
  });

  it('reads what it wrote', () => {
    fc.assert(
      fc.property(fc.jsonValue({ stringUnit: 'binary' }), (value) => {
        expect(writeBody(readBody(writeBody(value)).body)).toBe(writeBody(value));
      }),
    );
  });

  it('gives a body or a problem within the text, whatever is typed', () => {
    const piece = fc.constantFrom(...'{}[],:"\'“”\\\n a1'.split(''), '{{', '}}', '{%', '%}', '//', '/*');
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
        const reading = readBody(pieces.join(''));
        expect('body' in reading || reading.offset <= pieces.join('').length).toBe(true);
      }),
      { numRuns: 500 },
    );
  });
});
