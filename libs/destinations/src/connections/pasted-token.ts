import { Refusal } from '@waybill/contracts';
import type { Credential } from './account';

/** A token as people copy it: perhaps in quotes, or with the header's "Bearer". */
export function pastedToken(text: string): Credential {
  const token = text.replace(/^["'`]|["'`]$/g, '').replace(/^Bearer\s+/i, '');
  if (!/^[\x21-\x7e]+$/.test(token))
    throw Refusal.invalidField('token', 'A token has no spaces or special characters. Copy it again, whole.');
  return { method: 'token', token };
}
