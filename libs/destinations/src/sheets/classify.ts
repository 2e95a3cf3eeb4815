import type { ConnectionMethod } from '@waybill/contracts';
import { z } from 'zod';
import { unusableCredential, type Failure } from '../connections/failures';
import type { ProviderClient } from '../connections/provider-client';
import type { ProviderReply } from '../connections/provider-messages';

const GOOGLE = { title: 'Google' };
const CHOOSE_ANOTHER = 'or choose another in Settings.';

const errorSchema = z.object({
  error: z.object({
    message: z.string().default(''),
    details: z.array(z.object({ reason: z.string().optional() })).default([]),
  }),
});
const tokenErrorSchema = z.object({ error: z.string(), error_description: z.string().default('') });

function toRepair(code: string, summary: string, advice: string): Failure {
  return { type: 'retry', problem: { code, summary, advice } };
}

export const TAB_GONE = toRepair(
  'tab_gone',
  'The tab has been deleted from the spreadsheet.',
  `Restore it from the version history, ${CHOOSE_ANOTHER}`,
);

export const LACKS_SCOPE = unusableCredential(
  GOOGLE,
  'missing_scope',
  "Waybill was not given access to spreadsheets. Tick the boxes on Google's consent page.",
);

/** Google gives all of these the status INVALID_ARGUMENT or FAILED_PRECONDITION, so only the words tell. */
const BAD_REQUESTS: [RegExp, Failure][] = [
  [/No (grid|sheet) with id/i, TAB_GONE],
  [
    /protected cell/i,
    toRepair(
      'protected',
      'The tab, or a range in it, is protected.',
      'Let the connected account edit it under Data > Protect sheets and ranges.',
    ),
  ],
  [
    /above the limit of \d+ cells/i,
    toRepair(
      'spreadsheet_full',
      "The spreadsheet has reached Google's limit on cells.",
      `Delete unused rows, columns or tabs, ${CHOOSE_ANOTHER}`,
    ),
  ],
  [
    /not supported for this document/i,
    toRepair(
      'not_a_spreadsheet',
      'The file is not in the Google Sheets format; it may be an Excel file.',
      'Open it, choose File > Save as Google Sheets, and use the link of the copy.',
    ),
  ],
  [
    /maximum of 50000 characters/i,
    {
      type: 'refused',
      problem: {
        code: 'cell_too_long',
        summary: 'Google refused an answer as too long for a cell.',
        advice: 'Other responses are not affected.',
      },
    },
  ],
];

function outOfReach(status: number, { account }: ProviderClient): Failure {
  if (account.facts.reach === 'created') {
    return toRepair(
      'not_found',
      `The spreadsheet is gone, or Waybill did not create it: ${account.label} allowed access to no others.`,
      "Create a new one in Settings, or reconnect and tick every box on Google's consent page.",
    );
  }
  if (status === 404)
    return toRepair('not_found', 'Google has no such spreadsheet.', `Check its link, ${CHOOSE_ANOTHER}`);
  return toRepair(
    'not_shared',
    `The spreadsheet does not let ${account.label} edit it.`,
    'Share it with that address as Editor.',
  );
}

export function classify({ status, json }: ProviderReply, client: ProviderClient): Failure | undefined {
  const error = errorSchema.safeParse(json).data?.error;
  if (!error || ![400, 403, 404].includes(status)) return undefined;
  const because = (wanted: string) => error.details.some(({ reason }) => reason === wanted);
  if (because('ACCESS_TOKEN_SCOPE_INSUFFICIENT')) return LACKS_SCOPE;
  if (because('SERVICE_DISABLED')) {
    return toRepair(
      'api_disabled',
      "The Google Sheets API is turned off in the credential's Google Cloud project.",
      'Enable it there under APIs & Services > Library.',
    );
  }
  if (status !== 400) return outOfReach(status, client);
  const known = BAD_REQUESTS.find(([words]) => words.test(error.message))?.[1];
  const advice = 'Press "Send test" and open that delivery to see what it says.';
  return known ?? { ...toRepair('http_400', 'Google answered HTTP 400.', advice), detail: error.message };
}

export function classifyTokenRefusal(reply: ProviderReply, method: ConnectionMethod): Failure | undefined {
  const refusal = tokenErrorSchema.safeParse(reply.json).data;
  if (!refusal || ![400, 401, 403].includes(reply.status)) return undefined;
  if (refusal.error === 'admin_policy_enforced')
    return unusableCredential(GOOGLE, refusal.error, "The account's Google Workspace admin blocks this app.");
  if (method !== 'service_account') return undefined;
  // This too is an invalid_grant, but a new key would not cure it.
  if (refusal.error_description.includes('reasonable timeframe')) {
    return toRepair(
      'clock_skew',
      "Google refused the service account because the clock of Waybill's server is wrong.",
      'Have whoever runs Waybill set the clock.',
    );
  }
  const summary = 'Google does not accept the key: it or its service account was deleted or disabled.';
  return unusableCredential(GOOGLE, 'key_refused', summary);
}
