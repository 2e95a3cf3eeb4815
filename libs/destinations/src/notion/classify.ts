import type { Problem } from '@waybill/domain';
import { z } from 'zod';
import { CallFailed, outage, rateLimited, unusableCredential, type Failure } from '../connections/failures';
import type { ProviderReply } from '../connections/provider-messages';

const NOTION = { title: 'Notion' };

export const HOW_TO_SHARE = 'In Notion, open the database, then ••• > Connections, and add the connection.';

export const IN_TRASH: Problem = {
  code: 'in_trash',
  summary: 'The Notion database is in the trash.',
  advice: 'Restore it in Notion, or choose another in Settings.',
};
const NOT_SHARED: Problem = {
  code: 'object_not_found',
  summary: 'Notion cannot find the database: it was deleted, or is not shared with this connection.',
  advice: `${HOW_TO_SHARE} Or choose another in Settings.`,
};
const NO_CAPABILITY: Problem = {
  code: 'restricted_resource',
  summary: 'The Notion connection is not allowed to do this.',
  advice: 'In its settings at Notion, turn on the capabilities to read, insert and update content.',
};
const OUT_OF_BLOCKS: Problem = {
  code: 'block_limit',
  summary: 'The Notion workspace has used all the blocks of its plan.',
  advice: "Upgrade the workspace's plan, then retry.",
};
const CHANGED: Problem = {
  code: 'schema_changed',
  summary: "The Notion database's properties have changed.",
  advice: 'Check the mapping in Settings.',
};
const SCHEMA_FULL: Problem = {
  code: 'schema_full',
  summary: 'The Notion database has no room for more properties or options.',
  advice: 'Delete unused select options in Notion, or map free text to a Text property.',
};
const REFUSED: Problem = {
  code: 'validation_error',
  summary: 'Notion refused this page.',
  advice: 'Change the mapping of the property that it names, then retry. Other responses are not affected.',
};

/** Notion has one code for a bad value and for a changed database; only its words tell them apart. */
const CONFIGURATION_FAULTS: [RegExp, Problem][] = [
  [/is not a property that exists|is expected to be|^Could not find property/, CHANGED],
  [/that is (archived|in (the )?trash)|(archived|trashed) (ancestor|parent)/, IN_TRASH],
  [/schema size|schema has exceeded/, SCHEMA_FULL],
];

const errorSchema = z.object({
  code: z.string(),
  message: z.string().default(''),
  additional_data: z.looseObject({}).nullish(),
});
const errorIn = ({ json }: ProviderReply) => errorSchema.safeParse(json).data;

/** A 503 can follow a write that was saved, and then names the page. */
export const wasSaved = (reply: ProviderReply) =>
  reply.status === 503 && Boolean(errorIn(reply)?.additional_data?.committed_resource_id);

export const misconfigured = (problem: Problem) => new CallFailed({ type: 'retry', problem });

export function classify(reply: ProviderReply): Failure | undefined {
  const { status } = reply;
  if (status === 429 || status === 529) return rateLimited(NOTION, reply);
  const error = status >= 400 ? errorIn(reply) : undefined;
  if (!error) return undefined;
  const { code, message: detail } = error;
  switch (code) {
    case 'unauthorized':
      return unusableCredential(
        NOTION,
        code,
        'Notion does not accept the token: it is wrong, expired or revoked.',
      );
    case 'object_not_found':
      return { type: 'retry', problem: NOT_SHARED };
    case 'restricted_resource':
      return { type: 'retry', problem: error.additional_data?.block_limit ? OUT_OF_BLOCKS : NO_CAPABILITY };
    case 'conflict_error':
      return outage(NOTION, code, 'Notion could not save the change (conflict_error).');
    case 'validation_error': {
      const problem = CONFIGURATION_FAULTS.find(([words]) => words.test(detail))?.[1];
      return problem ? { type: 'retry', problem, detail } : { type: 'refused', problem: REFUSED, detail };
    }
    default:
      return undefined;
  }
}
