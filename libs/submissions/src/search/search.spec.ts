import { Database, sql } from '@waybill/database';
import { cleanText, parseAnswer } from '@waybill/domain';
import { DATABASES, newPostgresDatabase, scratchFolder } from '@waybill/testing';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { searchFor } from './search';
import { readRow } from '../responses/stored-submission';

const text = fc
  .string({ unit: fc.constantFrom(...'abIK1 ,%_\\"\n\téÜßİЖ世🎉ﬁ'), minLength: 1, maxLength: 12 })
  .map(cleanText)
  .filter((each) => each.trim());

describe.each(DATABASES)('the search’s prefilter, %s', (name) => {
  const folder = scratchFolder();
  let database;
  beforeAll(async () => {
    const databaseUrl = name === 'postgres' ? await newPostgresDatabase() : undefined;
    database = await Database.open({ databaseUrl, dataDir: folder.path });
  });
  afterAll(() => database.close().then(folder.remove));

  async function passes({ prefilter }, { answers, utm, outcome }) {
    const row = sql`select cast(${answers} as text) as answers, cast(${utm} as text) as utm, cast(${outcome} as text) as outcome,
      cast(null as text) as respondent, cast(null as text) as attribution`;
    return (await database.query(sql`select 1 from (${row}) as revisions where ${prefilter}`)).length > 0;
  }

  it('lets through every response that shows a piece of what was typed', () =>
    fc.assert(
      fc.asyncProperty(
        text,
        text,
        fc.constantFrom('note', 'option', 'utm', 'outcome'),
        fc.nat(5),
        async (shown, value, place, cut) => {
          const options = [{ value, label: shown }];
          const fields = new Map([['option', { key: 'option', type: 'dropdown', options }]]);
          const row = {
            answers: JSON.stringify({ note: { note: shown }, option: { option: value } }[place] ?? {}),
            utm: JSON.stringify(place === 'utm' ? { utm_term: shown } : {}),
            outcome: place === 'outcome' ? shown : null,
          };
          const search = searchFor([...shown].slice(cut).join('').toUpperCase(), {
            options,
            languages: ['en'],
          });
          fc.pre(search !== null);
          expect(search.matches(readRow(row, fields))).toBe(true);
          expect(await passes(search, row)).toBe(true);
        },
      ),
      { numRuns: 300 },
    ));

  function responseTo(field, typed, language) {
    const { value } = parseAnswer(field, typed, language);
    const row = { answers: JSON.stringify({ name: 'Ada', [field.key]: value }), utm: '{}', outcome: null };
    return readRow(row, new Map([[field.key, field]]));
  }

  it.for([
    ['phone', '+44 (0)20 7946 0958', '+44 (0)20 7946 0959'],
    ['phone', 'tel:555.010.9999 ext. 12', '555.010.9999 ext. 13'],
    ['phone', '０３－１２３４－５６７８', '03-1234-5679'],
    ['number', '1,234,567.50', '1,234,567.25'],
    ['number', '25.000', '25', 'de'],
    ['number', '12 500,5', '12 501,5', 'fr'],
    ['number', '๑๒๓', '124'],
    ['rating', '4,0', '3'],
    ['date', 'Apr 13th, 2031', 'Apr 14th, 2031'],
    ['date', '04/05/2031', '05/04/2031', 'de'],
    ['date', '13. März 2031', '13. Mai 2031', 'de'],
    ['email', 'Grace H <Grace@Example.com>', 'ada@example.com'],
    ['email', 'grace @ example .com.', 'grace@example.org'],
    ['url', 'Bücher.example/Größe', 'bücher.example/klein'],
    ['url', 'HTTP://Example.com:80/', 'http://example.org'],
    ['dropdown', 'XL-2', 'small'],
  ])('finds the %s %s as it was typed, and not %s', async ([type, typed, other, language = 'en']) => {
    const options = [
      { value: 'xl-2', label: 'Large' },
      { value: 's', label: 'Small' },
    ];
    const field = { key: 'answer', type, options };
    const response = responseTo(field, typed, language);
    for (const words of [typed, `ada ${typed}`]) {
      const search = searchFor(words, { options, languages: [language] });
      expect([search.matches(response), await passes(search, response.row)]).toEqual([true, true]);
      expect(search.matches(responseTo(field, other, language))).toBe(false);
    }
    expect(searchFor(`${typed} ben`, { options, languages: [language] }).matches(response)).toBe(false);
  });

  it.for(['(0)20 7946 0958', '020 7946 0958'])('finds an international number by %s', async (words) => {
    const response = responseTo({ key: 'answer', type: 'phone' }, '+44 (0)20 7946 0958');
    const search = searchFor(words, { options: [], languages: ['en'] });
    expect([search.matches(response), await passes(search, response.row)]).toEqual([true, true]);
  });

  it('holds back plain text without the word, and takes no wildcard', async () => {
    const row = { answers: '{"note":"axb"}', utm: '{}', outcome: null };
    for (const typed of ['absent', 'a_b', 'a%b'])
      expect(await passes(searchFor(typed, { options: [], languages: ['en'] }), row)).toBe(false);
  });
});
