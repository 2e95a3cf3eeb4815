// A delivery's calls. Each names the tab by its ID, so a rename changes nothing.
import type { SheetsConfig } from '@waybill/contracts';
import { z } from 'zod';
import { CallFailed } from '../connections/failures';
import type { ProviderClient } from '../connections/provider-client';
import { TAB_GONE } from './classify';
import type { Layout, PlacedRow } from './layout';
import { markAsMetadata, readMark, type Mark } from './marks';
import type { Value } from './row';
import { API } from './spreadsheets';

/** The headings are looked for in this many rows. */
const TOP_ROWS = 5;
/** About 8 MB of keys. */
const KEYS_IN_A_READ = 100_000;
const TOP_FIELDS =
  'spreadsheetId,sheets(properties(sheetId,gridProperties),data(rowData(values(formattedValue)),columnMetadata(developerMetadata(metadataId,metadataKey,metadataValue))))';

/** Google leaves an empty list out. */
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);
const replySchema = z.object({ spreadsheetId: z.string() });
const metadataSchema = z.object({
  metadataId: z.number(),
  metadataKey: z.string(),
  metadataValue: z.string().optional(),
});
const gridSchema = z.object({
  rowData: listOf(z.object({ values: listOf(z.object({ formattedValue: z.string().default('') })) })),
  columnMetadata: listOf(z.object({ developerMetadata: listOf(metadataSchema) })),
});
const topSchema = replySchema.extend({
  sheets: listOf(
    z.object({
      properties: z.object({
        sheetId: z.number().default(0),
        gridProperties: z.object({ rowCount: z.number(), columnCount: z.number() }),
      }),
      data: listOf(gridSchema),
    }),
  ),
});
const valuesSchema = replySchema.extend({
  valueRanges: z.array(z.object({ valueRange: z.object({ values: listOf(z.array(z.unknown())) }) })),
});

export interface Tab {
  url: string;
  sheetId: number;
  rowCount: number;
  columnCount: number;
  topRows: string[][];
  marks: Mark[];
}

export async function readTab(
  client: ProviderClient,
  { spreadsheetId, tabId: sheetId }: SheetsConfig,
): Promise<Tab> {
  const url = `${API}/${spreadsheetId}`;
  const gridRange = { sheetId, startRowIndex: 0, endRowIndex: TOP_ROWS };
  const { sheets } = await client.read(topSchema, {
    url: `${url}:getByDataFilter`,
    query: { fields: TOP_FIELDS },
    json: { dataFilters: [{ gridRange }], includeGridData: true },
    withheld: 'result',
  });
  const sheet = sheets.find(({ properties }) => properties.sheetId === sheetId);
  if (!sheet) throw new CallFailed(TAB_GONE);
  const { rowData = [], columnMetadata = [] } = sheet.data[0] ?? {};
  return {
    url,
    sheetId,
    ...sheet.properties.gridProperties,
    topRows: rowData.map(({ values }) => values.map(({ formattedValue }) => formattedValue)),
    marks: columnMetadata.flatMap(({ developerMetadata }, column) =>
      developerMetadata.flatMap((metadata) => readMark(metadata, column)),
    ),
  };
}

/** Which of these keys are in that column. All of it is read, since people sort and delete rows. */
export async function findKeys(
  client: ProviderClient,
  tab: Tab,
  column: number,
  keys: string[],
): Promise<Set<unknown>> {
  const wanted = new Set<unknown>(keys);
  const found = new Set<unknown>();
  for (let start = 0; start < tab.rowCount; start += KEYS_IN_A_READ) {
    const end = start + KEYS_IN_A_READ;
    const gridRange = {
      sheetId: tab.sheetId,
      startColumnIndex: column,
      endColumnIndex: column + 1,
      startRowIndex: start,
      endRowIndex: end < tab.rowCount ? end : undefined,
    };
    const { valueRanges } = await client.read(valuesSchema, {
      url: `${tab.url}/values:batchGetByDataFilter`,
      json: { dataFilters: [{ gridRange }], majorDimension: 'COLUMNS' },
      withheld: 'result',
    });
    for (const value of valueRanges[0]?.valueRange.values[0] ?? []) if (wanted.has(value)) found.add(value);
  }
  return found;
}

/** A `stringValue` is never parsed, so `=2+3` and `00420` stay as they are. */
function cellData(value: Value | undefined): object {
  if (typeof value === 'number') return { userEnteredValue: { numberValue: value } };
  return value ? { userEnteredValue: { stringValue: value } } : {};
}

export function appendRequest({ sheetId }: Tab, rows: PlacedRow[]): object {
  const data = rows.map(({ values }) => ({ values: Array.from(values, cellData) }));
  return { appendCells: { sheetId, fields: 'userEnteredValue', rows: data } };
}

function layoutRequests({ sheetId, columnCount, marks: stored }: Tab, layout: Layout): object[] {
  const length = layout.width - columnCount;
  const outdated = stored.filter((mark) => layout.marks.get(mark.name) !== mark);
  const added = [...layout.marks.values()].filter(({ metadataId }) => metadataId === undefined);
  return [
    ...(length > 0 ? [{ appendDimension: { sheetId, dimension: 'COLUMNS', length } }] : []),
    ...[...layout.newHeadings].map(([columnIndex, heading]) => ({
      updateCells: {
        start: { sheetId, rowIndex: layout.headerRow, columnIndex },
        fields: 'userEnteredValue',
        rows: [{ values: [cellData(heading)] }],
      },
    })),
    ...outdated.map(({ metadataId }) => ({
      deleteDeveloperMetadata: { dataFilter: { developerMetadataLookup: { metadataId } } },
    })),
    ...added.map((mark) => ({
      createDeveloperMetadata: { developerMetadata: markAsMetadata(mark, sheetId) },
    })),
  ];
}

/** Google applies the whole request or none of it, so rows never arrive without their columns. */
export async function writeRows(
  client: ProviderClient,
  tab: Tab,
  layout: Layout,
  rows: PlacedRow[],
): Promise<void> {
  await client.read(replySchema, {
    url: `${tab.url}:batchUpdate`,
    query: { fields: 'spreadsheetId' },
    json: { requests: [...layoutRequests(tab, layout), appendRequest(tab, rows)] },
    withheld: rows.length > 1,
  });
}
