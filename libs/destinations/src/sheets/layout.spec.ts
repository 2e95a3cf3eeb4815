import { SheetsSimulator } from '@waybill/simulators';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Layout } from './layout';
import { headingDigest, markName } from './marks';
import { cellsOf } from './row';
import { findKeys, readTab, writeRows } from './tab';

const simulator = new SheetsSimulator();
beforeAll(() => simulator.start().then(() => undefined));
afterAll(() => simulator.stop());

/** A new tab, and the adapter's own calls to it. */
function newTab() {
  const account = Object.assign(simulator.addAccount(), { callsInAMinute: Infinity });
  const headers = { authorization: `Bearer ${account.issueToken()}`, 'content-type': 'application/json' };
  const client = {
    async read(schema, { url, query, json }) {
      const address = `${simulator.url}${new URL(url).pathname}?${new URLSearchParams(query)}`;
      const reply = await fetch(address, { method: 'POST', headers, body: JSON.stringify(json) });
      if (!reply.ok) throw new Error(await reply.text());
      return schema.parse(await reply.json());
    },
  };
  const read = () => readTab(client, { spreadsheetId: account.leads.id, tabId: 0 });
  let submittedAt = 0;

  /** Each response has `labels` and `answers` by key. */
  async function write(...responses) {
    const entries = responses.map(({ labels, answers, formId = 'form', utm = {} }) => {
      const fields = Object.entries(labels).map(([key, label]) => ({ key, label, type: 'text' }));
      const about = { key: `key-${++submittedAt}`, form: { id: formId }, submission: { id: 'id' } };
      const payload = { ...about, submittedAt, definition: { steps: [{ fields }] }, answers, utm };
      return { formId, submittedAt, cells: cellsOf(payload, '') };
    });
    const tab = await read();
    const layout = new Layout(tab.topRows, tab.marks, entries[0]);
    const rows = entries.map((entry) => layout.place(entry));
    await writeRows(client, tab, layout, rows);
  }
  const find = async (column, keys) => [...(await findKeys(client, await read(), column, keys))];
  return { tab: account.leads.tab, write, find };
}

const ADA = { labels: { name: 'Name', email: 'Work email' }, answers: { name: 'Ada', email: 'a@b.example' } };

describe("a tab's columns", () => {
  it('keep each question in one column of its own, whatever people move and reword', async () => {
    const at = fc.nat(7);
    const step = fc.oneof(
      fc.tuple(fc.constantFrom('dragColumn', 'swapCells', 'insertColumn', 'reword'), at, at),
      fc.tuple(
        fc.constant('ask'),
        fc.constantFrom('a', 'b', 'c', 'd'),
        fc.constantFrom('X', 'x ', 'Y', 'Score', 'a'),
      ),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
        const { tab, write } = newTab();
        const labels = { a: 'X', b: 'X' };
        const submit = () =>
          write({ labels, answers: Object.fromEntries(Object.keys(labels).map((key) => [key, `=${key}`])) });
        // A column is known by its heading or by its mark, so it cannot lose both.
        const keepsHeading = (column) =>
          !tab.headings[column]?.startsWith('Mine') || tab.columns[column].length === 0;
        await submit();
        for (const [action, first, second] of steps) {
          if (action === 'ask') labels[first] = second;
          else if (action === 'reword') tab.rows[0][first] = `Mine ${second}`;
          else if (action === 'insertColumn') tab.insertColumn(first, 'Notes');
          else if (action === 'dragColumn') tab.dragColumn(first, second);
          else if ([first, second].every(keepsHeading) && tab.headings[first] !== tab.headings[second])
            tab.swapCells(first, second);
          await submit();
        }
        const columnsOf = (key) =>
          new Set(tab.rows.map((row) => row.indexOf(`=${key}`)).filter((i) => i >= 0));
        const used = Object.keys(labels).map((key) => [...columnsOf(key)]);
        expect(used.map(({ length }) => length)).toEqual(used.map(() => 1));
        expect(new Set(used.flat()).size).toBe(used.length);
      }),
      { numRuns: 25 },
    );
  });

  it('reuse headings that someone typed, by label or key, below a title', async () => {
    const { tab, write } = newTab();
    tab.rows = [['Leads 2031'], [], ['EMAIL', 'Owner', ' name ']];
    await write(ADA);
    await write(ADA);
    expect(tab.rows[2]).toEqual([
      'EMAIL',
      'Owner',
      ' name ',
      'Submitted (UTC)',
      'Response link',
      'Delivery key',
    ]);
    expect(tab.rows.slice(3).map((row) => row.slice(0, 3))).toEqual(
      Array(2).fill(['a@b.example', undefined, 'Ada']),
    );
  });

  it('come back after the tab is cleared or a column deleted, and outlast their heading row', async () => {
    const { tab, write } = newTab();
    await write(ADA);
    tab.rows = [];
    await write(ADA);
    tab.deleteColumn(1);
    await write(ADA);
    expect(tab.records).toMatchObject([
      { 'Work email': 'a@b.example' },
      { Name: 'Ada', 'Work email': 'a@b.example' },
    ]);

    tab.rows.shift();
    await write(ADA);
    expect(tab.rows.map((row) => row[1])).toEqual(Array(3).fill('a@b.example'));
  });

  it('are shared by two forms only where the headings agree', async () => {
    const { tab, write } = newTab();
    const labels = { name: 'Company', mail: 'Work email' };
    await write(ADA);
    await write({ formId: 'other', labels, answers: { name: 'Acme', mail: 'c@d.example' } });
    expect(tab.records[1]).toMatchObject({ Company: 'Acme', 'Work email': 'c@d.example' });
    expect(tab.records[1].Name).toBeUndefined();
  });

  it('stop growing for names that respondents make up, and lose none of their answers', async () => {
    const { tab, write } = newTab();
    const made = (prefix) => Object.fromEntries(Array.from({ length: 40 }, (_, i) => [prefix + i, 'x']));
    await write(
      ...['a', 'b', 'c'].map((prefix) => ({ labels: {}, answers: made(prefix), utm: { a0: 'tag' } })),
    );
    expect(tab.headings).toHaveLength(54);
    expect(tab.records[2]['a0 (a0)']).toBe('tag');
    expect(JSON.parse(tab.records[2]['Other answers'])).toEqual(made('c'));
  });

  it('are searched for a key to the last of many rows', async () => {
    const { tab, find } = newTab();
    tab.rows = Array.from({ length: 100_001 }, (_, i) => [`k${i}`]);
    tab.rowCount = tab.rows.length;
    expect(await find(0, ['k0', 'k99999', 'k100000', 'k100001'])).toEqual(['k0', 'k99999', 'k100000']);
  });

  it('are marked in the way that existing spreadsheets remember', () => {
    expect([markName('form', 'answer:email'), headingDigest(' Work\n Email')]).toMatchInlineSnapshot(`
      [
        "waybill:CgAvYwW0dV",
        "xBh7hpasek",
      ]
    `);
  });
});
