import { z } from 'zod';
import { choiceSchema } from '../replies/connections';

export interface SpreadsheetLink {
  id: string;
  tabId?: number;
}

const ID_IN_LINK = /(?:\/spreadsheets\/(?:u\/\d+\/)?d\/|google\.com\/(?:file\/d\/|open\?id=))([\w-]{20,})/;
const BARE_ID = /^([\w-]{20,})(?:\/|$)/;
const NO_SPREADSHEET = "Paste the spreadsheet's link.";

/** A spreadsheet's address in any of the forms that Google hands out, or its bare ID. */
export const spreadsheetLinkSchema = z
  .string(NO_SPREADSHEET)
  .trim()
  .transform((typed, context): SpreadsheetLink => {
    const id = (ID_IN_LINK.exec(typed) ?? BARE_ID.exec(typed))?.[1];
    // The browser changes only the fragment when another tab is chosen.
    const gid = (/#gid=(\d{1,10})/.exec(typed) ?? /[?&]gid=(\d{1,10})/.exec(typed))?.[1];
    if (id) return { id, tabId: gid ? Number(gid) : undefined };
    const advice = typed.includes('/d/e/')
      ? 'This is the link of a published copy. Open the spreadsheet itself and copy its address.'
      : 'Give the link of the spreadsheet, which starts with https://docs.google.com/spreadsheets/d/.';
    context.addIssue({ code: 'custom', message: typed ? advice : NO_SPREADSHEET });
    return z.NEVER;
  });

const NO_TAB = "Give the tab's ID, which is the gid in its link.";

export const existingSpreadsheetSchema = z.object({
  spreadsheetId: spreadsheetLinkSchema,
  /** Without it, the link's tab, or else the first. */
  tabId: z
    .union(
      [
        z.int().min(0),
        z
          .string()
          .regex(/^\d{1,10}$/, NO_TAB)
          .transform(Number),
      ],
      NO_TAB,
    )
    .nullish(),
});

const NO_TITLE = 'Name the new spreadsheet.';

export const newSpreadsheetSchema = z.object({
  /** The title of a spreadsheet to create, in place of `spreadsheetId`. */
  newSpreadsheet: z.string(NO_TITLE).trim().min(1, NO_TITLE).max(200, 'Use at most 200 characters.'),
});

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
