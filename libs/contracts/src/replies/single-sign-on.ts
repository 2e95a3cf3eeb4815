import { z } from 'zod';
import { DOMAIN_ROLES } from '../single-sign-on';
import { timestampSchema } from './common';

export const singleSignOnStatusSchema = z
  .object({ label: z.string().nullable().describe("The provider's name. Null unless it is set up.") })
  .meta({ id: 'SingleSignOnStatus' });
export type SingleSignOnStatus = z.infer<typeof singleSignOnStatusSchema>;

export const startedSingleSignOnSchema = z
  .object({ url: z.string().describe("The provider's sign-in page.") })
  .meta({ id: 'StartedSingleSignOn' });
export type StartedSingleSignOn = z.infer<typeof startedSingleSignOnSchema>;

export const finishedSingleSignOnSchema = z
  .object({
    outcome: z
      .enum(['signed_in', 'code_needed', 'password_needed', 'linked'])
      .describe('`linked` ends what was begun while signed in.'),
    email: z.string().describe("The account's address."),
    joined: z.array(z.string()).describe('The ids of the workspaces that were joined just now.'),
    next: z.string().describe('The page of the admin to go on to.'),
  })
  .meta({ id: 'FinishedSingleSignOn' });
export type FinishedSingleSignOn = z.infer<typeof finishedSingleSignOnSchema>;

export const singleSignOnLinkSchema = z
  .object({
    linkedAt: timestampSchema.nullable().describe('Null if the account is not linked.'),
    email: z.string().nullable().describe('The address that the provider last vouched for.'),
  })
  .meta({ id: 'SingleSignOnLink' });
export type SingleSignOnLink = z.infer<typeof singleSignOnLinkSchema>;

export const allowedDomainSchema = z
  .object({
    id: z.string(),
    domain: z.string(),
    role: z.enum(DOMAIN_ROLES),
    canExport: z.boolean(),
    createdAt: timestampSchema,
  })
  .meta({ id: 'AllowedDomain', description: 'People with an address here join at single sign-on.' });
export type AllowedDomain = z.infer<typeof allowedDomainSchema>;
