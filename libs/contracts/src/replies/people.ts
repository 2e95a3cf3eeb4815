import { z } from 'zod';
import { DESTINATION_KINDS } from '../kinds';
import { phaseSchema } from './answers';
import { pageSchema, timestampSchema } from './common';

const formSchema = z.object({ id: z.string(), name: z.string() });

const personPlaceSchema = z.enum(['answers', 'respondent', 'earlier_revision', 'honeypot', 'link']);
export type PersonPlace = z.infer<typeof personPlaceSchema>;

const mentionSchema = z
  .object({
    id: z.string().describe("The response's."),
    form: formSchema,
    phase: phaseSchema,
    spam: z.boolean(),
    createdAt: timestampSchema,
  })
  .meta({ id: 'PersonMention' });
export type PersonMention = z.infer<typeof mentionSchema>;

const personResponseSchema = z
  .object({
    ...mentionSchema.shape,
    imported: z.boolean(),
    foundIn: z.array(personPlaceSchema).describe('`link` is a link to continue it later.'),
    namesAnother: z
      .boolean()
      .describe("It also has another address or number as a whole answer, so it may be someone else's."),
    revisionCount: z.number(),
    fileCount: z.number(),
    booked: z.boolean().describe('It has a booking, be it cancelled.'),
  })
  .meta({ id: 'PersonResponse' });
export type PersonResponse = z.infer<typeof personResponseSchema>;

const formsLeftOut = z
  .boolean()
  .describe('The workspace has forms that you may not open. They were not searched.');

export const personPageSchema = z
  .object({
    ...pageSchema(personResponseSchema).shape,
    responseCount: z.number().describe('On all pages.'),
    linkCount: z.number().describe('Links to continue later, with or without a response.'),
    mentions: z
      .array(mentionSchema)
      .describe(
        'Responses that only mention the person, as in a message: the newest 100. None is exported or erased.',
      ),
    mentionCount: z.number(),
    formsLeftOut,
  })
  .meta({ id: 'PersonPage', description: 'Newest first. Every page but the last is full.' });
export type PersonPage = z.infer<typeof personPageSchema>;

const copyHolderSchema = z
  .object({
    id: z.string(),
    form: formSchema,
    kind: z.enum(DESTINATION_KINDS).nullable().describe('Null once it has been removed.'),
    label: z.string(),
    removed: z.boolean(),
    responseIds: z.array(z.string()),
  })
  .meta({ id: 'CopyHolder', description: 'A destination, and the responses that went to it.' });
export type CopyHolder = z.infer<typeof copyHolderSchema>;

export const erasureReceiptSchema = z
  .object({
    id: z.string().describe("The target of the audit log's `person.erased`."),
    erasedAt: timestampSchema,
    erasedBy: z.string(),
    searchedBy: z.enum(['email', 'phone', 'respondentId']),
    responseCount: z.number(),
    fileCount: z.number(),
    linkCount: z.number(),
    responseIds: z.array(z.string()),
    destinations: z.array(copyHolderSchema).describe('They got a copy, which Waybill cannot erase.'),
    possibleDestinations: z
      .array(copyHolderSchema)
      .describe('They may have one: it was in flight, written in part, or sent without being accepted.'),
    atFormerTargets: z
      .array(z.string())
      .describe(
        'Responses that reached a tab, channel, recipient or the like that no destination has any more.',
      ),
    exceptedIds: z.array(z.string()).describe('Responses that were found, and kept as asked.'),
    mentionCount: z.number().describe('Responses that only mention the person, and were kept.'),
    formsLeftOut,
    notes: z.array(z.string()).describe('What the erasure did not reach, and what cannot be known.'),
  })
  .meta({ id: 'ErasureReceipt', description: 'It holds no answer, and does not say whose data it was.' });
export type ErasureReceipt = z.infer<typeof erasureReceiptSchema>;
