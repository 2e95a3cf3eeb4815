import { NotionSimulator } from '@waybill/simulators';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { VERSION } from './api';
import { notionPage } from './page';

describe('a Notion page', () => {
  const simulator = new NotionSimulator();
  beforeAll(() => simulator.start().then(() => undefined));
  afterAll(() => simulator.stop());

  /** Sends answers to questions, each `to` a new property of that type. Gives the page as Notion keeps it. */
  async function pageFor(questions, settings = {}) {
    const workspace = simulator.addAccount();
    const source = workspace.addDatabase('Answers', { Key: 'rich_text' });
    const fields = questions.map(({ type = 'text', options }, i) => ({
      key: `q${i}`,
      label: `Q${i}`,
      type,
      options,
    }));
    const mapped = questions.flatMap(({ to, has }, i) =>
      to ? [[`q${i}`, source.addProperty(`P${i}`, to, has).id]] : [],
    );
    const properties = source.properties.map(({ name, ...property }) => ({ ...property, label: name }));
    const payload = {
      key: 'k',
      submittedAt: 0,
      form: { id: 'form', name: 'Demo' },
      definition: { steps: [{ fields }], language: questions[0]?.language },
      submission: { id: 'response', score: 0, outcome: null },
      answers: Object.fromEntries(questions.map(({ answer }, i) => [`q${i}`, answer])),
      utm: {},
    };
    const config = {
      titleField: null,
      fields: Object.fromEntries(mapped),
      details: {},
      pageContent: true,
      ...settings,
    };
    const target = { database: { id: source.id, properties }, key: properties[1] };
    const { body, warning } = notionPage(payload, config, target, 'https://forms.example.com');
    const reply = await fetch(`${simulator.url}/v1/pages`, {
      method: 'POST',
      headers: {
        ...VERSION,
        authorization: `Bearer ${workspace.issueToken()}`,
        'content-type': 'application/json',
      },
      body: JSON.stringify(body),
    });
    expect(await reply.json()).toMatchObject({ object: 'page' });
    return { ...source.rows()[0], warning };
  }

  const choices = (...labels) => labels.map((label, i) => ({ value: `v${i}`, label }));

  it.for([
    [{ answer: '00420', to: 'rich_text' }, '00420'],
    [{ answer: '**bold** @Ada [x](y)', to: 'rich_text' }, '**bold** @Ada [x](y)'],
    [{ answer: '1 234,5', to: 'number' }, 1234.5],
    [{ answer: '25.000', language: 'de', to: 'number' }, 25000],
    [{ type: 'number', answer: 1.234, language: 'de', to: 'number' }, 1.234],
    [{ answer: '13 April 2031', to: 'date' }, '2031-04-13'],
    [{ type: 'number', answer: 0, to: 'number' }, 0],
    [{ type: 'number', answer: -7.5, to: 'number' }, -7.5],
    [{ type: 'rating', answer: 4, to: 'select' }, '4'],
    [{ type: 'consent', answer: false, to: 'checkbox' }, false],
    [{ answer: '1,000 to 5,000', to: 'select' }, '1，000 to 5，000'],
    [{ answer: '1,5', to: 'select', has: ['15', '1 5'] }, '1，5'],
    [{ answer: 'Red, dark', to: 'select', has: ['red dark'] }, 'red dark'],
    [{ answer: 'new', to: 'select', has: ['new', 'New'] }, 'new'],
    [{ type: 'dropdown', options: choices('Won'), answer: 'v0', to: 'status', has: ['WON'] }, 'WON'],
    [
      { type: 'multiple_choice', options: choices('A, b', 'C'), answer: ['v0', 'v1'], to: 'multi_select' },
      ['A，b', 'C'],
    ],
  ])('holds %j as %j', async ([question, cell]) => {
    const { properties, paragraphs, warning } = await pageFor([question]);
    expect([properties.P0, paragraphs, warning]).toEqual([cell, ['Open response'], undefined]);
  });

  it.for([
    { answer: 'about ten', to: 'number' },
    { answer: '1,000', to: 'number' },
    { answer: '12345678901234567890', to: 'number' },
    { answer: '3/4/2031', to: 'date' },
    { answer: 'Won', to: 'status', has: ['New'] },
    { answer: 'no', to: 'checkbox' },
    { answer: `${'a'.repeat(200)}@example.com`, to: 'email' },
  ])('keeps in its body what a $to property cannot hold, and says so', async (question) => {
    const { properties, paragraphs, warning } = await pageFor([question]);
    expect([properties.P0, paragraphs[0]]).toEqual([undefined, `Q0\n${question.answer}`]);
    expect(warning).toMatch(/^Only in the page's body.*“Q0”/);
    const withoutBody = await pageFor([question, { answer: 'Not mapped' }], { pageContent: false });
    expect(withoutBody).toMatchObject({ paragraphs: [`Q0\n${question.answer}`, 'Open response'], warning });
  });

  it('shortens an option that is too long, and a list of too many, keeping both whole in its body', async () => {
    const options = choices(...Array.from({ length: 101 }, (_, i) => `Tag ${i}`));
    const { properties, paragraphs, warning } = await pageFor([
      { answer: 'x'.repeat(101), to: 'select' },
      { type: 'multiple_choice', options, answer: options.map(({ value }) => value), to: 'multi_select' },
    ]);
    expect([properties.P0, properties.P1.length]).toEqual([`${'x'.repeat(99)}…`, 100]);
    expect(paragraphs.slice(0, 2)).toEqual([`Q0\n${'x'.repeat(101)}`, expect.stringMatching(/Tag 100$/)]);
    expect(warning).toBe("Shortened to fit Notion's limits: “Q0”, “Q1”.");
  });

  it("takes its title from an answer, or from the form's name when that is blank", async () => {
    const titleOf = async (answer) => (await pageFor([{ answer }], { titleField: 'q0' })).properties.Name;
    expect([await titleOf('Ada'), await titleOf(undefined)]).toEqual(['Ada', 'Response to Demo']);
  });

  it('has room for 250 answers, none shortened', async () => {
    const { paragraphs, warning } = await pageFor(
      Array.from({ length: 250 }, (_, i) => ({ answer: `A${i}` })),
    );
    const expected = Array.from({ length: 250 }, (_, i) => `Q${i}\nA${i}`);
    expect([paragraphs.join('\n\n').split('\n\n'), warning]).toEqual([
      [...expected, 'Open response'],
      undefined,
    ]);
  });

  it('is always accepted, and warns exactly when a text is not there whole', async () => {
    const text = (longest) =>
      fc
        .tuple(
          fc.constantFrom('a', '🎉', '"\n', '世'),
          fc.oneof(fc.nat(20), fc.nat(longest), fc.constant(longest)),
        )
        .map(([unit, times]) => `x${unit.repeat(times)}.`);
    const question = (longest) =>
      fc.record({ answer: text(longest), to: fc.constantFrom(undefined, 'rich_text') });
    const questions = fc.oneof(
      fc.array(question(99_998), { maxLength: 4 }),
      fc.array(question(2500), { maxLength: 250, size: 'max' }),
    );
    await fc.assert(
      fc.asyncProperty(questions, async (asked) => {
        const { properties, paragraphs, warning } = await pageFor(asked);
        const body = paragraphs.join('\n\n');
        const whole = asked.every(({ answer, to }, i) =>
          to ? properties[`P${i}`] === answer : body.includes(`Q${i}\n${answer}`),
        );
        expect(warning === undefined).toBe(whole);
        expect(JSON.stringify([properties, body]).includes('\uFFFD')).toBe(false);
      }),
      { numRuns: 30 },
    );
  });
});
