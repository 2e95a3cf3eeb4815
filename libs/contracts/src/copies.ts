import { z } from 'zod';
import { idSchema } from './common';
import { formSchema } from './replies/forms';
import { problemDetailsSchema } from './replies/problems';

export const MOST_FORMS_A_COPY = 200;
/** Destinations times forms. */
export const MOST_COPIES_AT_ONCE = 1000;

const ids = (what: string, most: number) =>
  z
    .array(idSchema)
    .min(1, `Choose at least one ${what}.`)
    .max(most, `Choose at most ${most.toLocaleString('en')} ${what}s at a time.`)
    .overwrite((given) => [...new Set(given)]);

// Strict, because a misspelt `dryRun` must not copy for real.
export const copyDestinationsSchema = z
  .strictObject({
    destinationIds: ids('destination', MOST_COPIES_AT_ONCE),
    formIds: ids('form', MOST_FORMS_A_COPY).describe('The forms to copy them to.'),
    dryRun: z.boolean().optional().describe('Says what would happen, and changes nothing.'),
  })
  .refine(({ destinationIds, formIds }) => destinationIds.length * formIds.length <= MOST_COPIES_AT_ONCE, {
    path: ['formIds'],
    error: 'That is over 1,000 copies. Choose fewer destinations or forms at a time.',
  });
export type CopyDestinationsRequest = z.output<typeof copyDestinationsSchema>;

const destinationCopySchema = z
  .object({
    sourceId: z.string(),
    label: z.string().describe("The source's."),
    status: z
      .enum(['ready', 'copied', 'already_there', 'similar', 'blocked'])
      .describe(
        '`ready`: a dry run would copy it. `similar`: the form already sends to the same place with other settings, and is left alone.',
      ),
    destinationId: z.string().nullable().describe('The copy, or the destination that the form already has.'),
    problems: problemDetailsSchema.shape.errors
      .unwrap()
      .describe('What stands in the way of a `blocked` one.'),
  })
  .meta({ id: 'DestinationCopy' });
export type DestinationCopy = z.infer<typeof destinationCopySchema>;

const formCopiesSchema = z
  .object({ id: z.string(), name: z.string(), copies: z.array(destinationCopySchema) })
  .meta({ id: 'FormCopies' });
export type FormCopies = z.infer<typeof formCopiesSchema>;

export const copyResultSchema = z
  .object({
    count: z.number().describe('How many destinations were made, or in a dry run would be.'),
    forms: z.array(formCopiesSchema),
  })
  .meta({ id: 'CopyResult' });
export type CopyResult = z.infer<typeof copyResultSchema>;

export const duplicatedFormSchema = z
  .object({
    ...formSchema.shape,
    copies: z
      .array(destinationCopySchema)
      .optional()
      .describe('With `withDestinations`: what became of each.'),
  })
  .meta({ id: 'DuplicatedForm' });
export type DuplicatedForm = z.infer<typeof duplicatedFormSchema>;
