import { IDENTITY_PROBLEMS } from '@waybill/domain';
import { z } from 'zod';
import { appearanceSchema } from './form-definition';

export const fieldProblemSchema = z
  .object({
    field: z.string().describe('A dotted path into the request, such as `config.url` or `answers.email`.'),
    message: z.string(),
    code: z.string().optional(),
  })
  .meta({ id: 'FieldProblem' });
export type FieldProblem = z.infer<typeof fieldProblemSchema>;

export const problemDetailsSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.number(),
    detail: z.string(),
    errors: z.array(fieldProblemSchema).optional(),
    form: appearanceSchema
      .optional()
      .describe(
        'Only for a closed form: how it looks and speaks. `wording.closed` is its own message, if it has one.',
      ),
    goneFiles: z
      .array(z.string())
      .optional()
      .describe('Only for a submission: the ids of the files that must be uploaded again.'),
    identity: z
      .enum(IDENTITY_PROBLEMS)
      .optional()
      .describe('Only for a submission: why its signed identity was refused.'),
  })
  .meta({ id: 'ProblemDetails', description: 'RFC 9457 problem details.' });
export type ProblemDetails = z.infer<typeof problemDetailsSchema>;
