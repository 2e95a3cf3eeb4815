import { RETRY_SCHEDULES } from '@waybill/domain';
import { z } from 'zod';
import { emailSchema, nameSchema } from './common';
import { linkSchema, newPasswordSchema, ROLES, timeZoneSchema } from './sign-in';

const roleSchema = z.enum(ROLES, 'Choose owner, manager or viewer.');

export const updateWorkspaceSchema = z
  .object({ name: nameSchema(), timeZone: timeZoneSchema, defaultRetry: z.enum(RETRY_SCHEDULES) })
  .partial();
export type UpdateWorkspaceRequest = z.output<typeof updateWorkspaceSchema>;

export const createWorkspaceSchema = updateWorkspaceSchema.extend({ name: nameSchema() });
export type CreateWorkspaceRequest = z.output<typeof createWorkspaceSchema>;

const canExportSchema = z.boolean('Use true or false.');

export const updateMemberSchema = z
  .object({
    role: roleSchema.optional(),
    canExport: canExportSchema.optional().describe('Whether they may export responses. An owner always may.'),
  })
  .refine(({ role, canExport }) => role !== undefined || canExport !== undefined, {
    path: ['role'],
    error: 'Choose owner, manager or viewer.',
  });
export type UpdateMemberRequest = z.output<typeof updateMemberSchema>;

export const INVITATION_DAYS = 7;

export const inviteSchema = z.object({
  email: emailSchema,
  role: roleSchema,
  canExport: canExportSchema
    .default(true)
    .describe('Whether they may export responses. An owner always may.'),
  sendMail: z.boolean().default(true),
});
export type InviteRequest = z.output<typeof inviteSchema>;

export const signUpSchema = linkSchema.extend({ name: nameSchema().optional(), password: newPasswordSchema });
export type SignUpRequest = z.output<typeof signUpSchema>;

export const SCOPES = ['read', 'forms', 'deliveries'] as const;
export type Scope = (typeof SCOPES)[number];

export const createApiTokenSchema = z.object({
  name: nameSchema(100),
  scopes: z
    .array(z.enum(SCOPES, 'Choose read, forms or deliveries.'))
    .min(1, 'Choose at least one scope.')
    .transform((chosen) => SCOPES.filter((scope) => chosen.includes(scope))),
  canExport: canExportSchema
    .optional()
    .describe('Whether it may export responses. By default it may if it has `read` and its maker may.'),
  expiresInDays: z.number().int().min(1).max(3650).nullish(),
});
export type CreateApiTokenRequest = z.output<typeof createApiTokenSchema>;
