import { z } from 'zod';
import { AUDIT_ACTIONS, type AuditAction } from '../audit-actions';
import { timestampSchema } from './common';

const valueSchema = z.union([z.string(), z.number(), z.boolean(), z.null(), z.array(z.string())]);

export const auditEntrySchema = z
  .object({
    id: z.uuid(),
    createdAt: timestampSchema,
    action: z.enum(Object.keys(AUDIT_ACTIONS) as AuditAction[]),
    actor: z.object({
      id: z
        .uuid()
        .nullable()
        .describe("The user, or a token's maker. Null for the operator and for Waybill itself."),
      name: z.string().describe('With a token, it names the token too.'),
      email: z.string().nullable(),
    }),
    address: z.string().nullable().describe('The network address that the request came from.'),
    form: z.object({ id: z.uuid(), name: z.string().nullable() }).nullable(),
    target: z
      .object({ id: z.string(), name: z.string().nullable() })
      .nullable()
      .describe('What it was done to, such as a member, a destination or a response.'),
    details: z
      .record(z.string(), z.union([valueSchema, z.object({ from: valueSchema, to: valueSchema })]))
      .describe('Its members depend on the action. `changed` names settings whose values are not recorded.'),
  })
  .describe('Names are those of the time, and what they name may be gone.')
  .meta({ id: 'AuditEntry' });
export type AuditEntry = z.infer<typeof auditEntrySchema>;

const subjectSchema = z.object({ id: z.uuid(), name: z.string(), gone: z.boolean() });

export const auditSubjectsSchema = z
  .object({
    actors: z.array(subjectSchema.extend({ email: z.string().nullable() })),
    forms: z.array(subjectSchema),
  })
  .meta({ id: 'AuditSubjects' });
export type AuditSubjects = z.infer<typeof auditSubjectsSchema>;
