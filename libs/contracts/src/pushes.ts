import { z } from 'zod';
import { nameSchema } from './common';
import { MOST_DESTINATIONS_PER_FORM } from './destination-limits';
import { createDestinationSchema } from './destinations';
import { formDefinitionSchema } from './form-definition';
import { fullFormFileSchema } from './form-file';
import { slugSchema } from './slug';

export const pushedDestinationSchema = createDestinationSchema.extend({
  name: z.string('Give the destination a name. A push finds it by that.').pipe(nameSchema(100)),
  connection: nameSchema(500).nullish().describe("A connection's name, in place of `connectionId`."),
});
export type PushedDestination = z.output<typeof pushedDestinationSchema>;

/** Once its variables have been filled in. */
export const pushFileSchema = fullFormFileSchema.extend({
  closed: z.boolean().optional(),
  slug: z.string('Give the form a slug, like demo-request. A push finds it by that.').pipe(slugSchema),
  pulled: z.string().max(100).optional(),
  definition: formDefinitionSchema,
  destinations: z.array(pushedDestinationSchema).max(MOST_DESTINATIONS_PER_FORM).default([]),
});
export type PushFile = z.output<typeof pushFileSchema>;

export const pushRequestSchema = z.strictObject({
  file: z
    .record(z.string(), z.unknown())
    .describe('A form file with `slug` and `destinations`, and with each `${NAME}` as it is written.'),
  variables: z.record(z.string(), z.string()).default({}).describe('The value of each `${NAME}`.'),
  dryRun: z.boolean().default(false).describe('Only reports what a push would do.'),
  force: z
    .boolean()
    .default(false)
    .describe('Overwrites edits made since the last push, and lets `prune` discard undelivered deliveries.'),
  prune: z.boolean().default(false).describe('Removes the destinations that the file does not have.'),
});
export type PushRequest = z.output<typeof pushRequestSchema>;
