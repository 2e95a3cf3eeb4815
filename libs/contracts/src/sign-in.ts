import { RETRY_SCHEDULES } from '@waybill/domain';
import { z } from 'zod';
import { emailSchema, nameSchema } from './common';

export const ROLES = ['owner', 'manager', 'viewer'] as const;
export type Role = (typeof ROLES)[number];

/** For a sentence: "an owner". */
export function asRole(role: Role): string {
  return `${role === 'owner' ? 'an' : 'a'} ${role}`;
}

export const SHORTEST_PASSWORD = 8;

export const newPasswordSchema = z
  .string()
  .min(SHORTEST_PASSWORD, `Use at least ${SHORTEST_PASSWORD} characters.`)
  .max(1024, 'Use at most 1,024 characters.');

const knownPasswordSchema = z.string().min(1, 'Enter your password.').max(1024);

/** The secret part of a set-up, invitation or reset link: `#token=…`. */
export const linkSchema = z.object({ token: z.string().trim().max(200) });
export type LinkRequest = z.output<typeof linkSchema>;

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
    return true;
  } catch {
    return false;
  }
}

export const timeZoneSchema = z
  .string()
  .trim()
  .refine(isTimeZone, 'Choose a time zone such as Europe/Paris.');

export const setupSchema = linkSchema.extend({
  name: nameSchema().optional(),
  email: emailSchema,
  password: newPasswordSchema,
  workspaceName: nameSchema().optional(),
  timeZone: timeZoneSchema.optional(),
  defaultRetry: z
    .enum(RETRY_SCHEDULES)
    .optional()
    .describe("The retry schedule that the workspace's destinations start with. By default, `standard`."),
});
export type SetupRequest = z.output<typeof setupSchema>;

export const signInSchema = z.object({
  email: emailSchema,
  password: knownPasswordSchema,
});
export type SignInRequest = z.output<typeof signInSchema>;

export const updateAccountSchema = z.object({ name: nameSchema() });
export type UpdateAccountRequest = z.output<typeof updateAccountSchema>;

export const RECENT_SIGN_IN_MINUTES = 10;

export const proofSchema = z.object({
  currentPassword: knownPasswordSchema
    .optional()
    .describe(
      `Required, unless the account has no password. It must then have signed in within ${RECENT_SIGN_IN_MINUTES} minutes.`,
    ),
});
export type Proof = z.output<typeof proofSchema>;

export const changePasswordSchema = proofSchema.extend({ password: newPasswordSchema });
export type ChangePasswordRequest = z.output<typeof changePasswordSchema>;

export const askForResetSchema = z.object({ email: emailSchema });
export type AskForResetRequest = z.output<typeof askForResetSchema>;

export const completeResetSchema = linkSchema.extend({ password: newPasswordSchema });
export type CompleteResetRequest = z.output<typeof completeResetSchema>;

/** What a sign-in began with, before any code. */
export const SIGN_IN_METHODS = ['password', 'reset_link', 'single_sign_on'] as const;
export type SignInMethod = (typeof SIGN_IN_METHODS)[number];

/** The `code` of the problem by which a 401 says that only the second factor is missing. */
export const CODE_NEEDED = 'code_needed';

export const codeSchema = z.object({
  code: z
    .string()
    .trim()
    .min(1, 'Enter the code.')
    .max(100, 'Enter one code only.')
    .describe('Spaces, dashes and the case of letters do not matter.'),
});
export type CodeRequest = z.output<typeof codeSchema>;

export const changeAddressSchema = proofSchema.extend({ email: emailSchema });
export type ChangeAddressRequest = z.output<typeof changeAddressSchema>;

export const secondFactorRuleSchema = z.object({ required: z.boolean() });
export type SecondFactorRuleRequest = z.output<typeof secondFactorRuleSchema>;
