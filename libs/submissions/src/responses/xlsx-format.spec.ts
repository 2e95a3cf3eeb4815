import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { readXlsx } from 'hucre/xlsx';
import readWorkbook from 'read-excel-file/node';
import { describe, expect, it } from 'vitest';
import { exportLayout } from './export-layout';
import { readRow } from './stored-submission';
import { xlsxFormat } from './xlsx-format';

async function* inBatches(...batches) {
  yield* batches;
}
const NOTE = [{ text: 'Note' }];
const written = (batches, format = xlsxFormat()) => buffer(format.write(NOTE, inBatches(...batches)));
const sheetsOf = (file) => readWorkbook(file, { trim: false });

async function readBack(cells) {
  const [{ data }] = await sheetsOf(await written([cells.map((cell) => [cell])]));
  return data.slice(1).flat();
}

describe('the XLSX export', () => {
  it('keeps text as text, and numbers as numbers while a spreadsheet has digits for them', async () => {
    const same = [
      '07700900123',
      '=2+3',
      '@A1',
      '1e5',
      'TRUE',
      'Zoë 🎉 <b>&amp;',
      'a\n b',
      -12.5,
      0,
      1e15 - 1,
    ];
    expect(await readBack([...same, 4_111_111_111_111_111])).toEqual([...same, '4111111111111111']);
  });

  it('gives back text that XML cannot hold, or that looks like the format’s escapes', () => {
    const unit = fc.constantFrom('_x0041_', '_x005F', '_', 'x', '\b', '\r', '\uffff', '<', '🎉');
    return fc.assert(
      fc.asyncProperty(fc.array(fc.string({ unit, minLength: 1 }), { minLength: 20 }), async (texts) => {
        // The other reader leaves escapes as they are.
        const { sheets } = await readXlsx(await written([texts.map((text) => [text])]));
        expect(sheets[0].rows.slice(1).flat()).toEqual(texts);
      }),
      { numRuns: 5 },
    );
  });

  it('cuts text that is too long for a cell between characters, and says so', async () => {
    const [whole, ...cut] = await readBack([
      'x'.repeat(32_767),
      '🎉'.repeat(20_000),
      `x${'🎉'.repeat(20_000)}`,
    ]);
    expect(whole).toHaveLength(32_767);
    for (const text of cut) {
      expect(text.length).toBeLessThanOrEqual(32_767);
      expect(text).toMatch(/🎉… \[Cut: too long for a cell\. The CSV export has the whole text\.]$/);
    }
  });

  it('writes a day as a date, unless spreadsheets have none for it', async () => {
    const days = ['2031-01-01', '1900-03-01', '1899-12-31'].map(xlsxFormat().day);
    expect(await readBack(days)).toEqual([new Date('2031-01-01'), new Date('1900-03-01'), '1899-12-31']);
  });

  it('goes on to a further sheet, under the same headings', async () => {
    expect(await sheetsOf(await written([[['a']], [], [['b'], ['c']]], xlsxFormat(3)))).toEqual([
      { sheet: 'Responses', data: [['Note'], ['a'], ['b']] },
      { sheet: 'Responses_2', data: [['Note'], ['c']] },
    ]);
  });

  it('puts answers past the last column in "Other answers"', () => {
    const columns = Array.from({ length: 17_000 }, (_, n) => ({ key: `q${n}`, label: `Q${n}` }));
    const layout = exportLayout(xlsxFormat(), {
      columns,
      utmKeys: ['utm_id'],
      visitColumns: [],
      timeZone: 'UTC',
      times: 'iso',
    });
    const row = { created_at: 0, submitted_at: 0, answers: '{"q16999":"kept"}', utm: '{}' };
    expect(layout.headings).toHaveLength(16_384);
    expect(layout.cellsOf(readRow(row, new Map())).at(-2)).toBe('{"q16999":"kept"}');
  });

  it('takes rows only as it is read, and fails when they do', async () => {
    let taken = 0;
    async function* batches() {
      while (++taken < 50) yield [[randomBytes(15_000).toString('hex')]];
      throw new Error('The database is gone.');
    }
    let bytes = 0;
    async function read() {
      for await (const chunk of xlsxFormat().write(NOTE, batches())) {
        bytes += chunk.length;
        expect(taken - bytes / 15_000).toBeLessThan(25);
      }
    }
    await expect(read()).rejects.toThrow('The database is gone.');
  });
});
