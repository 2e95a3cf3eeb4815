import { z } from 'zod';
import { AUDIT_ACTIONS, type AuditAction } from './audit-actions';
import { idSchema, pageQuerySchema } from './common';
import { csvExportQuerySchema, submissionFilterSchema } from './submissions';

/** An action stands for itself, and a kind such as `form` for all that begin with it. */
export function actionsNamed(name: string): AuditAction[] {
  return (Object.keys(AUDIT_ACTIONS) as AuditAction[]).filter(
    (action) => action === name || action.startsWith(`${name}.`),
  );
}

export const auditFilterSchema = z.object({
  action: z
    .string()
    .refine(
      (name) => actionsNamed(name).length > 0,
      'Name an action such as form.published, or a kind such as form.',
    )
    .optional()
    .describe('An action such as `form.published`, or a kind of action such as `form`.'),
  actorId: idSchema.optional().describe("A user's id. What their tokens did is included."),
  formId: idSchema.optional(),
  from: submissionFilterSchema.shape.from,
  to: submissionFilterSchema.shape.to,
});
export type AuditFilter = z.output<typeof auditFilterSchema>;

export const auditQuerySchema = auditFilterSchema.extend(pageQuerySchema.shape);
export type AuditQuery = z.output<typeof auditQuerySchema>;

export const auditExportQuerySchema = auditFilterSchema.extend({
  separator: csvExportQuerySchema.shape.separator,
});
export type AuditExportQuery = z.output<typeof auditExportQuerySchema>;
