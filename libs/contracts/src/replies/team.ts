import { z } from 'zod';
import { ROLES } from '../sign-in';
import { SCOPES } from '../team';
import { timestampSchema } from './common';
import { signedInSchema } from './sign-in';

export const formLocationSchema = z.object({ workspaceId: z.string() }).meta({ id: 'FormLocation' });
export type FormLocation = z.infer<typeof formLocationSchema>;

export const memberSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    email: z.string(),
    role: z.enum(ROLES),
    canExport: z.boolean(),
    joinedAt: timestampSchema,
  })
  .meta({ id: 'Member', description: "Its id is the user's." });
export type Member = z.infer<typeof memberSchema>;

export const invitationSchema = z
  .object({
    id: z.string(),
    email: z.string(),
    role: z.enum(ROLES),
    canExport: z.boolean(),
    expiresAt: timestampSchema,
  })
  .meta({ id: 'Invitation' });
export type Invitation = z.infer<typeof invitationSchema>;

export const createdInvitationSchema = z
  .object({
    link: z.string(),
    mail: z
      .enum(['sent', 'unconfirmed', 'failed', 'not_configured', 'not_asked'])
      .describe('`unconfirmed`: the mail server was handed the mail, and has not said that it took it.'),
    ...invitationSchema.shape,
  })
  .meta({ id: 'CreatedInvitation', description: 'The link is shown here and never again.' });
export type CreatedInvitation = z.infer<typeof createdInvitationSchema>;

export const invitationPreviewSchema = z
  .object({
    workspaceName: z.string(),
    invitedBy: z.string(),
    email: z.string(),
    role: z.enum(ROLES),
    hasAccount: z.boolean(),
  })
  .meta({ id: 'InvitationPreview', description: 'What the holder of a link is told.' });
export type InvitationPreview = z.infer<typeof invitationPreviewSchema>;

export const joinedSchema = z
  .object({ workspaceId: z.string(), ...signedInSchema.shape })
  .meta({ id: 'Joined' });
export type Joined = z.infer<typeof joinedSchema>;

export const apiTokenSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    scopes: z.array(z.enum(SCOPES)),
    canExport: z.boolean().describe('Whether it may export responses now, which also depends on its maker.'),
    lastFour: z.string(),
    createdBy: z.object({ id: z.string(), name: z.string() }),
    createdAt: timestampSchema,
    expiresAt: timestampSchema.nullable(),
    lastUsedAt: timestampSchema.nullable().describe('To the minute.'),
  })
  .meta({ id: 'ApiToken' });
export type ApiToken = z.infer<typeof apiTokenSchema>;

export const createdApiTokenSchema = z
  .object({ token: z.string(), ...apiTokenSchema.shape })
  .meta({ id: 'CreatedApiToken', description: 'The token is shown here and never again.' });
export type CreatedApiToken = z.infer<typeof createdApiTokenSchema>;
