import { z } from 'zod';
import type { Choice } from './connections';

export const storedSheetsConfigSchema = z
  .object({
    spreadsheetId: z.string(),
    tabId: z.number().describe("Google's `sheetId`, the `gid` in a link. It outlasts a rename."),
    spreadsheetTitle: z
      .string()
      .describe('Both titles are as Google gave them when the destination was last saved.'),
    tabTitle: z.string(),
  })
  .meta({ id: 'SheetsConfig' });
export type SheetsConfig = z.infer<typeof storedSheetsConfigSchema>;

/** An item of the `tabs` list, whose `parent` is a spreadsheet's link or ID. */
export interface SheetsTab extends Choice {
  spreadsheetTitle: string;
}
