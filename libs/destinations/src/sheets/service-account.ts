import { createPrivateKey, sign } from 'node:crypto';
import { Refusal } from '@waybill/contracts';
import { SECOND } from '@waybill/domain';
import { z } from 'zod';
import type { Credential } from '../connections/account';
import type { ProviderRequest } from '../connections/provider-messages';

/** A key file's own `token_uri` is ignored, so that a pasted file cannot send a request elsewhere. */
export const TOKEN_URL = 'https://oauth2.googleapis.com/token';
export const SPREADSHEETS_SCOPE = 'https://www.googleapis.com/auth/spreadsheets';

const WHERE = "In Google Cloud, open the service account's Keys, add a JSON key, and give that whole file.";

const keySchema = z.object({ client_email: z.string().trim().pipe(z.email()), private_key: z.string() });
type Key = z.output<typeof keySchema>;

const refuse = (what: string) => Refusal.invalidField('token', `${what} ${WHERE}`);

function parseKeyFile(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which is secret.
    if (text.startsWith('AIza')) throw refuse('This is an API key, which cannot write to spreadsheets.');
    if (text.startsWith('-----BEGIN')) throw refuse('This is only the private key.');
    throw refuse(
      text.includes('{') ? 'This is not valid JSON: it was cut short or edited.' : 'This is not a key file.',
    );
  }
}

function isRsaKey(pem: string): boolean {
  try {
    return createPrivateKey(pem).asymmetricKeyType === 'rsa';
  } catch {
    return false;
  }
}

export function readKeyFile(text: string): Credential {
  // An .env file has it in single quotes, and a chat message in a code fence.
  const file = parseKeyFile(text.replace(/^(?:'|```\w*)|(?:'|```)$/g, ''));
  const { data: key } = keySchema.safeParse(file);
  if (!key) {
    const isClient = /"client_secret"/.test(text);
    throw refuse(
      isClient ? "This is an OAuth client's file." : 'The file lacks client_email or private_key.',
    );
  }
  // Secret stores often escape the line breaks a second time.
  key.private_key = key.private_key.replaceAll('\\n', '\n');
  if (!isRsaKey(key.private_key)) throw refuse("The file's private_key is damaged.");
  return { method: 'service_account', token: '', renewal: JSON.stringify(key) };
}

export const storedKey = (renewal: string): Key => keySchema.parse(JSON.parse(renewal));

export function serviceAccountRequest(renewal: string): ProviderRequest {
  const { client_email: iss, private_key: privateKey } = storedKey(renewal);
  const iat = Math.floor(Date.now() / SECOND);
  const claims = { iss, scope: SPREADSHEETS_SCOPE, aud: TOKEN_URL, iat, exp: iat + 3600 };
  const signed = [{ alg: 'RS256', typ: 'JWT' }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  const assertion = `${signed}.${sign('sha256', Buffer.from(signed), privateKey).toString('base64url')}`;
  return { url: TOKEN_URL, form: { grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer', assertion } };
}
