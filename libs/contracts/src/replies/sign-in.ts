import { RETRY_SCHEDULES } from '@waybill/domain';
import { z } from 'zod';
import { ROLES } from '../sign-in';
import { timestampSchema } from './common';

export const setupStatusSchema = z.object({ needed: z.boolean() }).meta({ id: 'SetupStatus' });
export type SetupStatus = z.infer<typeof setupStatusSchema>;

export const workspaceMembershipSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    timeZone: z.string(),
    defaultRetry: z.enum(RETRY_SCHEDULES),
    role: z.enum(ROLES),
    canExport: z.boolean().describe('Whether the caller may export responses.'),
    accessChangedAt: timestampSchema
      .nullable()
      .describe('When a form was last opened or closed to the member.'),
  })
  .meta({ id: 'WorkspaceMembership' });
export type WorkspaceMembership = z.infer<typeof workspaceMembershipSchema>;

// The API's document keeps the name that it was released with.
export const signedInSchema = z
  .object({
    user: z.object({ id: z.string(), email: z.string(), name: z.string() }),
    workspaces: z.array(workspaceMembershipSchema),
    secondFactorNeededIn: z
      .array(z.string())
      .describe('The ids of the workspaces that are shut until the account has a second factor.'),
    publicUrl: z.string().describe('The base of hosted forms and embed snippets, without a trailing slash.'),
  })
  .meta({ id: 'Session' });
export type SignedIn = z.infer<typeof signedInSchema>;

export const setupResultSchema = z
  .object({ sampleFormId: z.string(), ...signedInSchema.shape })
  .meta({ id: 'SetupResult' });
export type SetupResult = z.infer<typeof setupResultSchema>;

export const passwordResetStatusSchema = z
  .object({ mailConfigured: z.boolean() })
  .meta({ id: 'PasswordResetStatus' });
export type PasswordResetStatus = z.infer<typeof passwordResetStatusSchema>;

export const resetPreviewSchema = z.object({ email: z.string() });
export type ResetPreview = z.infer<typeof resetPreviewSchema>;
