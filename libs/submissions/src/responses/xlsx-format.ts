import { Readable } from 'node:stream';
import { shortened } from '@waybill/destinations';
import { writeXlsxStream, XLSX_MAX_ROWS_PER_SHEET } from 'hucre/xlsx';
import type { Cell, ExportFormat, Heading } from './export-layout';

const MOST_COLUMNS = 16_384;
/** In UTF-16 units. */
const LONGEST_TEXT = 32_767;
const CUT_NOTE = '… [Cut: too long for a cell. The CSV export has the whole text.]';
/** A spreadsheet keeps 15 digits, and would turn the next into a zero. */
const LARGEST_EXACT = 999_999_999_999_999;
/** Excel has no dates before 1900, and counts a 29 February in that year. */
const FIRST_DAY = '1900-03-01';
/** Wide enough for a time, which would otherwise show as `####`. */
const COLUMN_WIDTH = 26;

const fitted = (text: string) => shortened(text, LONGEST_TEXT, CUT_NOTE);

/**
 * The format writes what XML cannot hold as `_x0008_`. The library does so for control characters, but neither for
 * these two nor for text that already looks like that, which a spreadsheet would decode.
 */
function escaped(text: string): string {
  return text.replace(
    /[\ufffe\uffff]|_(?=x[\dA-Fa-f]{4})/g,
    (unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}

function storable(cell: Cell): Cell {
  if (typeof cell === 'string') return escaped(fitted(cell));
  return typeof cell === 'number' && Math.abs(cell) > LARGEST_EXACT ? String(cell) : cell;
}

async function* rowsOf(batches: AsyncIterable<Cell[][]>): AsyncGenerator<Cell[]> {
  for await (const rows of batches) for (const row of rows) yield row.map(storable);
}

function dayCell(day: string): Cell {
  const date = new Date(`${day}T00:00Z`);
  return day >= FIRST_DAY && !Number.isNaN(date.getTime()) ? date : day;
}

function columnOf({ text, isTime }: Heading) {
  return { header: escaped(text), width: COLUMN_WIDTH, numFmt: isTime ? 'yyyy-mm-dd hh:mm:ss' : undefined };
}

/** Rows past a sheet's last go on to a further sheet, under the same headings. */
export function xlsxFormat(maxRowsPerSheet: number = XLSX_MAX_ROWS_PER_SHEET): ExportFormat {
  return {
    extension: 'xlsx',
    mediaType: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    mostColumns: MOST_COLUMNS,
    day: dayCell,
    localTime: (instant, times) => times.wallClock(instant),
    write(headings, batches) {
      const columns = headings.map(columnOf);
      const sheets = { name: 'Responses', columns, freezePane: { rows: 1 }, maxRowsPerSheet };
      return Readable.from(writeXlsxStream(rowsOf(batches), sheets), { objectMode: false });
    },
  };
}
