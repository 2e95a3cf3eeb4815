import type { OAuthClient } from './provider';

export function basicAuthorization({ id, secret }: OAuthClient): { authorization: string } {
  return { authorization: `Basic ${Buffer.from(`${id}:${secret}`).toString('base64')}` };
}
