// Choosing or creating the spreadsheet, while someone waits.
import {
  Refusal,
  spreadsheetLinkSchema,
  type ChoicesQuery,
  type Page,
  type SheetsConfig,
  type SheetsTab,
} from '@waybill/contracts';
import { z } from 'zod';
import { CallFailed } from '../connections/failures';
import { toRefusal } from '../connections/provider-calls';
import type { ProviderClient } from '../connections/provider-client';

export const API = 'https://sheets.googleapis.com/v4/spreadsheets';

const ABOUT_THE_LINK = ['not_found', 'not_shared', 'not_a_spreadsheet'];
const OUTLINE = { fields: 'spreadsheetId,properties.title,sheets.properties(sheetId,title,sheetType)' };

const outlineSchema = z
  .object({
    spreadsheetId: z.string(),
    properties: z.object({ title: z.string() }),
    sheets: z.array(
      z.object({
        properties: z.object({
          sheetId: z.number().default(0),
          title: z.string(),
          sheetType: z.string().default('GRID'),
        }),
      }),
    ),
  })
  .transform(({ spreadsheetId, properties: { title: spreadsheetTitle }, sheets }) =>
    sheets.flatMap(({ properties: { sheetId, title, sheetType } }): SheetsConfig[] =>
      // The other types are charts and data sources, which take no rows.
      sheetType === 'GRID' ? [{ spreadsheetId, tabId: sheetId, spreadsheetTitle, tabTitle: title }] : [],
    ),
  );

export function tabsOf(client: ProviderClient, spreadsheetId: string): Promise<SheetsConfig[]> {
  return client.read(outlineSchema, { url: `${API}/${spreadsheetId}`, query: OUTLINE });
}

export async function listTabs(client: ProviderClient, { parent }: ChoicesQuery): Promise<Page<SheetsTab>> {
  const link = spreadsheetLinkSchema.safeParse(parent);
  if (!link.success) throw Refusal.invalidField('parent', link.error.issues[0]?.message ?? '');
  const items = (await tabsOf(client, link.data.id)).map(({ tabId, tabTitle, spreadsheetTitle }) => ({
    id: String(tabId),
    label: tabTitle,
    spreadsheetTitle,
  }));
  return { items, nextCursor: null };
}

function pick(tabs: SheetsConfig[], tabId?: number): SheetsConfig {
  const tab = tabId === undefined ? tabs[0] : tabs.find((each) => each.tabId === tabId);
  if (!tab) throw Refusal.invalidField('config.tabId', 'The spreadsheet has no such tab. Choose another.');
  return tab;
}

export async function checkedTab(client: ProviderClient, id: string, tabId?: number): Promise<SheetsConfig> {
  try {
    const tab = pick(await tabsOf(client, id), tabId);
    // A viewer gets this far too. Deleting what is not there changes nothing, but takes an editor.
    const dataFilter = { developerMetadataLookup: { metadataKey: 'waybill:nothing' } };
    await client.call({
      url: `${API}/${id}:batchUpdate`,
      json: { requests: [{ deleteDeveloperMetadata: { dataFilter } }] },
      accept: ({ status }) => status === 400,
    });
    return tab;
  } catch (error) {
    if (!(error instanceof CallFailed) || !ABOUT_THE_LINK.includes(error.failure.problem.code)) throw error;
    throw Refusal.invalidField('config.spreadsheetId', toRefusal(error.failure).message);
  }
}

export async function createSpreadsheet(client: ProviderClient, title: string): Promise<SheetsConfig> {
  if (client.credential.method === 'service_account') {
    throw Refusal.invalidField(
      'config.newSpreadsheet',
      `A service account cannot own files. Create the spreadsheet yourself, share it with ${client.account.label} as Editor, and give its link.`,
    );
  }
  const sheets = [{ properties: { title: 'Responses', gridProperties: { frozenRowCount: 1 } } }];
  const json = { properties: { title }, sheets };
  return pick(await client.read(outlineSchema, { url: API, query: OUTLINE, json }));
}
