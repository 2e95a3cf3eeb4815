import { z } from 'zod';
import { choiceSchema } from './connections';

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
export const sheetsTabSchema = z.object({ ...choiceSchema.shape, spreadsheetTitle: z.string() });
export type SheetsTab = z.infer<typeof sheetsTabSchema>;
