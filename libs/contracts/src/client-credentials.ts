import { z } from 'zod';
import { typedUrl } from './kinds/receiver';

export const MOST_API_ORIGINS = 10;

/** As people copy a value: perhaps with spaces around it, or in the quotes of the file that held it. */
const unquoted = (text: string) => text.trim().replace(/^(["'`])(.*)\1$/s, '$2');

function address(example: string) {
  const error = `Enter an address such as ${example}.`;
  return z.string(error).overwrite(unquoted).max(2048, 'Use at most 2,048 characters.').pipe(typedUrl(error));
}

function oneLine(missing: string, longest: number) {
  return z
    .string(missing)
    .overwrite(unquoted)
    .min(1, missing)
    .max(longest, `Use at most ${longest.toLocaleString('en')} characters.`)
    .regex(/^[\x20-\x7e]*$/, 'This has a line break or a special character. Copy it again.');
}

const optionalWords = z
  .string()
  .overwrite((text) => unquoted(text).replace(/\s+/g, ' '))
  .max(2000, 'Use at most 2,000 characters.')
  .nullish()
  .transform((text) => text || undefined);

/** The token URL is shown to every member, so it can hold no secret. */
const tokenUrl = address('https://auth.example.com/oauth/token')
  .transform((href) => new URL(href))
  .refine(
    ({ username, password, search }) => !username && !password && !/secret|password/i.test(search),
    'Take the credentials out of the address, and give them as the client ID and secret.',
  )
  .transform(({ origin, pathname, search }) => origin + pathname + search);

const apiOrigin = address('https://api.example.com')
  .transform((href) => new URL(href).origin)
  .refine((origin) => !origin.includes('*'), 'Name each host in full, without a *.');

export const clientCredentialsSchema = z
  .object(
    {
      tokenUrl,
      clientId: oneLine('Enter the client ID.', 1000),
      clientSecret: oneLine('Enter the client secret.', 4000),
      scope: optionalWords.describe('Scopes, with spaces between them.'),
      audience: optionalWords,
      sendAs: z
        .enum(['basic', 'body'])
        .optional()
        .describe('How the token server gets the ID and secret. By default, the first that it accepts.'),
      apiOrigins: z
        .array(apiOrigin)
        .max(MOST_API_ORIGINS, `Name at most ${MOST_API_ORIGINS} addresses.`)
        .default([])
        .describe(
          "The only origins that get the token, beside an `instance_url` that comes with it. With neither, the token URL's own.",
        ),
    },
    'Give the token URL, client ID and client secret.',
  )
  .describe('An OAuth 2.0 client that may use the client credentials grant.');
export type ClientCredentials = z.output<typeof clientCredentialsSchema>;
