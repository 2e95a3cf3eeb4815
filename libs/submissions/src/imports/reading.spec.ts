import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { DateTime } from 'luxon';
import { describe, expect, it } from 'vitest';
import { Choices } from './choices';
import { csvRows } from './csv-rows';
import { ImportPlan } from './import-plan';
import { Notation } from './notation';
import { Occurrences } from './occurrences';
import { plainCell } from './plain-cell';

const notation = (settings = {}) =>
  new Notation({
    timeZone: 'UTC',
    isZoneChosen: false,
    dateOrder: null,
    decimalMark: null,
    delimiter: ',',
    ...settings,
  });
const instantOf = (text, settings, heading = 'Timestamp') => {
  const read = notation(settings).time(text, { heading });
  return read.reason ?? new Date(read.value.instant).toISOString();
};
const field = (key, type, label, ...labels) => ({
  key,
  type,
  label,
  options: labels.map((value) => ({ value, label: value })),
});

/** Through every step but the database, in chunks of that many bytes. */
async function readings(text, definition, chunkBytes = 1000, options = {}) {
  const bytes = Buffer.from(text);
  const plan = await ImportPlan.of(bytes, { definition, timeZone: 'UTC' }, options);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkBytes) }, (_, i) =>
    bytes.subarray(i * chunkBytes, (i + 1) * chunkBytes),
  );
  const rows = [];
  for await (const some of csvRows(chunks, plan.table)) rows.push(...some);
  for (const row of rows) plan.survey.add(row);
  const reader = plan.rowReader();
  return rows.map((row) => reader.read(row));
}

async function read(text, fields, chunkBytes) {
  const rows = await readings(text, { steps: [{ fields }] }, chunkBytes);
  return rows.map(({ answers, problems }) => problems[0]?.reason ?? answers);
}

describe('times', () => {
  const SPELLINGS = [
    ['yyyy-MM-dd HH:mm:ss'],
    ["yyyy/MM/dd h:mm:ss a 'GMT'Z"],
    ["yyyy-MM-dd'T'HH:mm:ss.SSSZZ"],
    ['dd.MM.yyyy HH:mm:ss'],
    ['d-MMM-yy HH:mm:ss'],
    ['EEEE, MMMM d, yyyy, h:mm:ss a'],
    ['M/d/yyyy H:mm:ss', 'mdy'],
    ['dd/MM/yy hh:mm:ss a', 'dmy'],
  ];

  it('are read back from every spelling, in every zone', () => {
    const zones = fc.constantFrom(
      'Europe/Berlin',
      'America/St_Johns',
      'Asia/Kathmandu',
      'Australia/Lord_Howe',
    );
    const seconds = fc.integer({ min: 1.2e9, max: 1.7e9 });
    fc.assert(
      fc.property(seconds, zones, fc.constantFrom(...SPELLINGS), (at, timeZone, [format, dateOrder]) => {
        const time = DateTime.fromSeconds(at, { zone: timeZone, locale: 'en-US' });
        fc.pre(time.getPossibleOffsets().length === 1);
        expect(instantOf(time.toFormat(format), { timeZone, dateOrder })).toBe(time.toUTC().toISO());
      }),
    );
  });

  it.each([
    ['2021/02/19 12:09:45 AM PST', '2021-02-19T08:09:45.000Z'],
    ['2024-10-27 02:30', '2024-10-27T00:30:00.000Z'],
    ['2024-10-27 03:00', '2024-10-27T02:00:00.000Z'],
    ['2024-03-31 02:30', '2024-03-31T01:30:00.000Z'],
    ['2024-01-05 10:00 +0530', '2024-01-05T04:30:00.000Z'],
    ['2024-01-05', '2024-01-04T23:00:00.000Z'],
    ['2024-01-05 10:00 IST', 'does not name one time zone'],
    ['2024-01-05 24:10', 'is not a date'],
    ['2999-01-01', 'in the future'],
    ['1899-12-30 00:00', 'too long ago'],
    ['45225.51', "spreadsheet's number"],
  ])('%s in Berlin', (text, expected) => {
    expect(instantOf(text, { timeZone: 'Europe/Berlin' })).toContain(expected);
  });

  it("go by the cell's offset, then the heading's zone, then the chosen one", () => {
    const tokyo = { timeZone: 'Asia/Tokyo' };
    expect(instantOf('2024-07-01 12:00Z', tokyo, 'Received (CET)')).toContain('T12:00');
    expect(instantOf('2024-07-01 12:00', tokyo, 'Received (CET)')).toContain('T10:00');
    expect(instantOf('2024-07-01 12:00', tokyo, 'Date (local)')).toContain('T03:00');
  });
});

it.each([
  ['Seats\n1.125', [1.125]],
  ['Seats;Note\n1,125;', [1.125]],
  ['Seats\n"1,250"\n2.5', [1250, 2.5]],
  ['Seats;Note\n1.250;\n2,5;', [1250, 2.5]],
  ['Seats\n"1,250"', [expect.stringContaining('decimal mark')]],
  ['Seats\n1.250', [expect.stringContaining('decimal mark')]],
  ['Seats\n4.47E+11', [expect.stringContaining('digits are lost')]],
])('reads the numbers of %j by the file, and never by a guess', async (text, expected) => {
  const rows = await read(text, [field('seats', 'number', 'Seats')]);
  expect(rows.map((row) => row.seats ?? row)).toEqual(expected);
});

it('splits joined options that hold separators themselves', () => {
  const labels = ['Red', 'Salt, pepper', 'Oil; cold, pressed', '1,000 - 2,000', 'pepper', 'Two\nlines'];
  const choices = new Choices(field('pick', 'multiple_choice', 'Pick', ...labels));
  fc.assert(
    fc.property(
      fc.shuffledSubarray(labels, { minLength: 1 }),
      fc.constantFrom(', ', ',', ';', '; '),
      (picked, separator) => {
        expect(choices.joined(picked.join(separator))).toEqual({ values: picked, unknown: '' });
      },
    ),
  );
  expect(choices.joined('Red, my own, idea;pepper')).toEqual({
    values: ['Red', 'pepper'],
    unknown: 'my own, idea',
  });
});

it("tells Typeform's repeated headings apart by their place", async () => {
  const fields = [
    field('email', 'email', 'Email'),
    field('reach', 'multiple_choice', 'How to reach you', 'Email', 'Post', 'None', 'Other'),
    field('reach_other', 'text', 'Other'),
    field('role', 'single_choice', 'Role, …?', 'Cook', 'Other'),
    field('role_other', 'text', 'Other'),
    field('pets', 'multiple_choice', 'Pets', 'Cat', 'Dog', 'None'),
  ];
  const file = [
    'Email,Email,Post,None,Other,"<b>Role</b>, {{field:a1}}?",Other,Cat,Newt,Dog,None',
    'a@example.com,Email,,,Pigeon,,Baker,,Newt,Dog,',
    ',,,None,,Cook,,,,,None',
  ];
  expect(await read(file.join('\n'), fields)).toEqual([
    {
      email: 'a@example.com',
      reach: ['Email', 'Other'],
      reach_other: 'Pigeon',
      role: 'Other',
      role_other: 'Baker',
      pets: ['Dog'],
      Newt: 'Newt',
    },
    { reach: ['None'], role: 'Cook', pets: ['None'] },
  ]);
});

it("gives each of Typeform's columns to its own question, when questions and options share their names", async () => {
  const names = ['Slack', 'Teams', 'Gmail', 'Zoom'];
  const question = fc.oneof(
    fc
      .shuffledSubarray(names, { minLength: 2 })
      .chain((options) =>
        fc.record({ options: fc.constant(options), answer: fc.subarray(options, { minLength: 1 }) }),
      ),
    fc.record({ label: fc.constantFrom(...names), answer: fc.constantFrom('Yes', 'No') }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(question, { minLength: 1, maxLength: 5 }), async (questions) => {
      const fields = questions.map(({ options, label }, i) =>
        options
          ? field(`q${i}`, 'multiple_choice', `Pick ${i}`, ...options)
          : field(`q${i}`, 'single_choice', label, 'Yes', 'No'),
      );
      const headings = questions.flatMap(({ options, label }) => options ?? label);
      const cells = questions.flatMap(
        ({ options, answer }) => options?.map((name) => (answer.includes(name) ? name : '')) ?? answer,
      );
      const everything = questions.flatMap(({ options }) => options ?? 'Yes');
      const file = stringify([
        ['#', ...headings],
        ['a', ...cells],
        ['b', ...everything],
      ]);
      const [answers] = await read(file, fields);
      expect(fields.map(({ key }) => answers[key])).toEqual(questions.map(({ answer }) => answer));
    }),
    { numRuns: 60 },
  );
});

it.each([
  ['Plan,Tools\n*Pro*,"_Pen_, Ink"', { plan: 'Pro', tools: ['Pen', 'Ink'] }],
  ['Plan,*Pen*,Ink\nPro,*Pen*,', { plan: 'Pro', tools: ['Pen'] }],
  ['PLAN,TOOLS (PEN),Tools （Ink）\nPro,false,true', { plan: 'Pro', tools: ['Ink'] }],
  ['Timestamp,Submission ID,Network ID\n2024-01-05,17,ab1', { paper: '17', login: 'ab1' }],
  ['#,Network ID,Submit Date (UTC),Network ID\na,ab1,2024-01-05,5f57', { login: 'ab1' }],
  ['Timestamp,Topic,Next\n2024-01-05,Plan,Tools', { Topic: 'Plan', Next: 'Tools' }],
  ['Tools (Pen),Tools (Ink)\n1.0,0.0', { tools: ['Pen'] }],
  ['City,City\nRome,Oslo', { city: 'Rome', from_link: 'Oslo' }],
  ['Who,Topic\nAda,Plan', { Who: 'Ada', Topic: 'Plan' }],
  ['Received (UTC),Phase,Plan,Plan (as imported)\n2024-01-05,complete,,Max', { 'Plan (as imported)': 'Max' }],
])('finds the answers of %j', async (text, expected) => {
  const fields = [
    field('plan', 'single_choice', 'Plan', 'Pro', 'Free'),
    field('tools', 'multiple_choice', 'Tools', 'Pen', 'Ink'),
    field('from_link', 'hidden', 'City'),
    field('city', 'text', 'City'),
    field('paper', 'text', 'Submission ID'),
    field('login', 'text', 'Network ID'),
  ];
  expect(await read(text, fields)).toEqual([expected]);
});

it("works out the outcome from the file's score, or else with the points of hidden fields", async () => {
  const fields = [
    { key: 'start', type: 'hidden', label: 'Start', defaultValue: 'yes', points: 10 },
    { key: 'utm_source', type: 'hidden', label: 'utm_source' },
    { key: 'name', type: 'text', label: 'Name', points: 5 },
  ];
  const outcomes = [
    { name: 'Hot', when: { type: 'score', operator: 'greater_than', value: 12 } },
    { name: 'Cold' },
  ];
  const rows = await readings('Name,utm_source,score\nAda,ads,\n,ads,40\nBen,,3', {
    steps: [{ fields }],
    outcomes,
  });
  expect(rows.map(({ score, outcome }) => `${score} ${outcome}`)).toEqual(['15 Hot', '40 Hot', '3 Cold']);
  expect([rows[0].answers, rows[0].utm]).toEqual([{ name: 'Ada', utm_source: 'ads' }, { utm_source: 'ads' }]);
});

it('gives the same text however a file is delimited, titled and cut into chunks', async () => {
  const cell = fc
    .string({ unit: fc.constantFrom(...'a,;"\n|=é世🎉 '), maxLength: 8 })
    .map((text) => `${text}z`.trim());
  const layout = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    record_delimiter: fc.constantFrom('\n', '\r\n', '\r'),
    bom: fc.boolean(),
    escape_formulas: fc.boolean(),
  });
  const top = fc.constantFrom([], [['Survey, 2024; all'], ['']], [['Exported', 'today', '']]);
  const fields = [field('a', 'textarea', 'First, of two'), field('b', 'textarea', 'Second')];
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(cell, cell)),
      layout,
      top,
      fc.integer({ min: 3, max: 60 }),
      async (rows, options, title, chunk) => {
        const text = stringify([...title, ['First, of two', 'Second'], ...rows], {
          ...options,
          quoted_match: /\n/,
        });
        expect(await read(text, fields, chunk)).toEqual(rows.map(([a, b]) => ({ a, b })));
      },
    ),
    { numRuns: 60 },
  );
});

it('takes a respelled cell for the same, and no other', () => {
  const spellings = [
    ['1200', '1,200', '1.200,00', '1 200', '1.2E+03', '+01200'],
    ['12', '12.0'],
    ['1.2', '1,20'],
    ['-0.5', '−0,50', '-.5'],
    ['2023-11-03', '11/3/23', '03.11.2023', '3-Nov-2023'],
    ['2023-11-04'],
    ['9:30:00 PM', '21:30'],
    ['true', 'TRUE'],
    ['Pen;Ink', 'Pen, Ink'],
  ].map((same) => new Set(same.map(plainCell)));
  expect(spellings.map(({ size }) => size)).toEqual(spellings.map(() => 1));
  expect(new Set(spellings.flatMap((each) => [...each])).size).toBe(spellings.length);
});

it('counts as many digests as it has room for', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(40)), (numbers) => {
      const seen = new Occurrences(new Set(numbers).size);
      const counts = numbers.map((number) => seen.count(number.toString(16)));
      expect(counts).toEqual(
        numbers.map((number, i) => numbers.slice(0, i + 1).filter((each) => each === number).length),
      );
    }),
  );
});

it('takes what was typed for "Other" as the answer, and holds none to a rule', async () => {
  const fields = [
    { ...field('pet', 'single_choice', '**Pet** of {{email}}', 'Cat'), other: true },
    { ...field('tools', 'multiple_choice', 'Tools', 'Ink', 'Slack'), other: true },
    { key: 'email', type: 'email', label: 'Email', workEmail: true, refusedDomains: ['gmail.com'] },
  ];
  const inColumns =
    'Pet of {{field:x}},Other,Ink,Slack,Other,Email\n,Newt,,Slack,"Pen, ink",a@gmail.com\nCat,,Ink,,,';
  expect(await read(inColumns, fields)).toEqual([
    { pet: 'Newt', tools: ['Slack', 'Pen, ink'], email: 'a@gmail.com' },
    { pet: 'Cat', tools: ['Ink'] },
  ]);
  expect(await read('Pet of …,Tools\nNewt,Slack; Pen', fields)).toEqual([
    { pet: 'Newt', tools: ['Slack', 'Pen'] },
  ]);
});

describe('a choice with "Other"', () => {
  const pet = { ...field('pet', 'single_choice', 'Pet', 'Cat'), other: true };
  const tools = { ...field('tools', 'multiple_choice', 'Tools', 'Ink', 'Slack', 'Pen; blue'), other: true };

  it('keeps typed text whole in our own export, and within the limit of an answer', async () => {
    const cells = [
      'Ink; Pen; blue; Slack, but rarely; or fax',
      'Slack, never',
      'Ink; Slack',
      'x'.repeat(100_001),
    ];
    const rows = cells.map((cell) => ['2024-01-01T00:00:00Z', 'complete', cell]);
    expect(await read(stringify([['Received (UTC)', 'Phase', 'Tools'], ...rows]), [tools])).toEqual([
      { tools: ['Ink', 'Pen; blue', 'Slack, but rarely; or fax'] },
      { tools: ['Slack, never'] },
      { tools: ['Ink', 'Slack'] },
      expect.stringContaining('longer than'),
    ]);
  });

  it('lets no mapped column overwrite another', async () => {
    const answers = async (mapping) => {
      const text = 'Pet,Other,Animal\nCat,,Dog\n,Newt,';
      const rows = await readings(text, { steps: [{ fields: [pet] }] }, 1000, { mapping });
      return rows.map((row) => row.answers);
    };
    expect(await answers({ 3: 'pet' })).toEqual([{ pet: 'Dog', Pet: 'Cat' }, { Other: 'Newt' }]);
    for (const mapping of [{ 1: 'pet' }, { 1: 'pet', 2: 'pet' }])
      expect(await answers(mapping)).toEqual([{ pet: 'Cat', Animal: 'Dog' }, { pet: 'Newt' }]);
    await expect(answers({ 1: 'pet', 3: 'pet' })).rejects.toThrow();
  });
});

it('names a language or attribution that does not fit, or keeps it as an extra answer', async () => {
  const text = 'Tongue,From,Click\nGerman,example.com,{gclid}\nde,https://example.com/a?b=c,g1';
  const mapping = { 1: 'language', 2: 'attribution.page', 3: 'attribution.gclid' };
  const rows = (unfitAnswers) => readings(text, { steps: [] }, 1000, { mapping, unfitAnswers });
  const [unfit, fit] = await rows('refuse');
  expect(unfit.problems.map(({ reason }) => reason)).toEqual([
    '"German" is not a language tag, such as de.',
    '"example.com" is not a web address.',
    '"{gclid}" is not a click ID.',
  ]);
  const attribution = { page: 'https://example.com/a', clickIds: { gclid: 'g1' } };
  expect(fit).toMatchObject({ problems: [], language: 'de', attribution });
  expect((await rows('keep'))[0].answers).toEqual({
    Tongue: 'German',
    From: 'example.com',
    Click: '{gclid}',
  });
});
