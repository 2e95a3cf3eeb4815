import { z } from 'zod';
import { SIGN_IN_METHODS } from '../sign-in';
import { timestampSchema } from './common';

export const accountSecuritySchema = z
  .object({
    hasPassword: z.boolean().describe('False for an account that single sign-on made.'),
    signedInRecently: z.boolean().describe('Whether this sign-in can stand in for a missing password.'),
    secondFactor: z
      .object({
        since: timestampSchema,
        recoveryCodesLeft: z.number(),
        keyLost: z
          .boolean()
          .describe(
            'After a restore without the secret key, only recovery codes work until it is set up again.',
          ),
      })
      .nullable(),
    requiredBy: z.array(z.string()).describe('The names of your workspaces that require a second factor.'),
    canChangeAddress: z.boolean().describe('False without a mail server.'),
    pendingEmail: z.string().nullable().describe('A new address whose link has not been opened yet.'),
  })
  .meta({ id: 'AccountSecurity' });
export type AccountSecurity = z.infer<typeof accountSecuritySchema>;

export const secondFactorKeySchema = z
  .object({
    key: z.string().describe('In base 32, to be typed into an authenticator app.'),
    uri: z.string().describe('The same as an `otpauth:` URI, for a QR code.'),
  })
  .meta({ id: 'SecondFactorKey' });
export type SecondFactorKey = z.infer<typeof secondFactorKeySchema>;

export const recoveryCodesSchema = z
  .object({ recoveryCodes: z.array(z.string()).describe('Shown only this once.') })
  .meta({ id: 'RecoveryCodes' });
export type RecoveryCodes = z.infer<typeof recoveryCodesSchema>;

export const listedSignInSchema = z
  .object({
    id: z.string(),
    current: z.boolean().describe('Whether this request came with it.'),
    method: z.enum(SIGN_IN_METHODS).nullable(),
    browser: z.string().nullable().describe('As the browser described itself when last seen.'),
    address: z.string().nullable().describe('The network address at which it was last seen.'),
    beganAt: timestampSchema,
    lastSeenAt: timestampSchema.nullable().describe('Up to five minutes behind.'),
  })
  .meta({ id: 'SignIn' });
export type ListedSignIn = z.infer<typeof listedSignInSchema>;

export const secondFactorRuleReplySchema = z
  .object({
    required: z.boolean(),
    membersWithout: z.array(z.object({ id: z.string(), name: z.string(), email: z.string() })),
  })
  .meta({ id: 'SecondFactorRule' });
export type SecondFactorRule = z.infer<typeof secondFactorRuleReplySchema>;
