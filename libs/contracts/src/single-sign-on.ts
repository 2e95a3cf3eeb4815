import { domainsIn } from '@waybill/domain';
import { z } from 'zod';
import { emailSchema } from './common';
import { signInSchema } from './sign-in';

export const startSingleSignOnSchema = z.object({
  next: z
    .string()
    .optional()
    .describe('The page of the admin to go on to. Any other address, or a very long one, becomes `/forms`.'),
  email: emailSchema.optional().describe('A hint to the provider of who is signing in.'),
});
export type StartSingleSignOnRequest = z.output<typeof startSingleSignOnSchema>;

export const finishSingleSignOnSchema = z.object({
  query: z.string().max(16_000).describe('The query of the address that the provider sent the browser to.'),
});
export type FinishSingleSignOnRequest = z.output<typeof finishSingleSignOnSchema>;

export const confirmSingleSignOnSchema = signInSchema.pick({ password: true });
export type ConfirmSingleSignOnRequest = z.output<typeof confirmSingleSignOnSchema>;

/** Nobody becomes an owner without being chosen. */
export const DOMAIN_ROLES = ['manager', 'viewer'] as const;
export type DomainRole = (typeof DOMAIN_ROLES)[number];

/** As people type or paste it, such as `@Acme.com`, and then spelt as in an address. */
const domainSchema = z
  .string()
  .max(300)
  .transform((typed, context) => {
    const [domain, ...others] = domainsIn(typed);
    const address = emailSchema.safeParse(`a@${domain}`);
    if (address.success && others.length === 0) return address.data.slice('a@'.length);
    context.addIssue('Enter one domain, such as example.com.');
    return z.NEVER;
  });

export const allowDomainSchema = z.object({
  domain: domainSchema,
  role: z.enum(DOMAIN_ROLES, 'Choose manager or viewer.').default('viewer'),
  canExport: z.boolean().default(false),
});
export type AllowDomainRequest = z.output<typeof allowDomainSchema>;
