// An address with placeholders. Each is hidden in a word of letters and digits, so that `URL` can read the rest.
import { unescape } from 'node:querystring';
import { Refusal, typedUrlSchema } from '@waybill/contracts';
import { maskUrl } from '../receivers/masking';
import { TemplateFailed, TooLarge } from '../templates/failure';
import { renderText } from '../templates/render';
import type { TemplateScope } from '../templates/scope';

export const PLACEHOLDER = /\{\{.*?\}\}/gs;
const HIDDEN = /zqplaceholder((?:[\da-f]{2})+)qz/g;
/** What RFC 9110 asks every server to take. */
const LONGEST_ADDRESS = 8000;
/** Some servers drop what follows a semicolon before they read the dots. */
const DOTS = /^\s*\.\.?\s*(;|$)/;

const hasHidden = (text: string) => text.search(HIDDEN) >= 0;

export function hidden(address: string): string {
  return address.replace(PLACEHOLDER, (source) => `zqplaceholder${Buffer.from(source).toString('hex')}qz`);
}

function replaceHidden(text: string, replace: (placeholder: string) => string): string {
  return text.replace(HIDDEN, (_, hex: string) => replace(Buffer.from(hex, 'hex').toString()));
}

export function shown(address: string): string {
  return replaceHidden(address, (placeholder) => placeholder);
}

/** The text around the placeholders of a hidden address, or of a part of one. */
export function fixedParts(text: string): string[] {
  return text.split(HIDDEN).filter((part, i) => i % 2 === 0 && part !== '');
}

/** A value that is all placeholders is no secret, whatever its name. */
export function maskHiddenUrl(address: string): string {
  return maskUrl(address, (value) => fixedParts(value).length > 0);
}

function placementProblem(url: URL): string | undefined {
  if (hasHidden(url.hash)) return 'What follows # is never sent. Put the placeholder before it.';
  const names = url.search.split('&').map((member) => member.replace(/=.*/, ''));
  return names.some(hasHidden)
    ? 'In the query, a placeholder goes after "=": ?email={{ answers.email }}.'
    : undefined;
}

/** Reads an address as it was typed, and gives it with its placeholders hidden. */
export function readAddress(typed: string): string {
  const refusal = (message: string) => Refusal.invalidField('config.url', message);
  // A browser's address bar, and many an app on the way, encodes the braces.
  const address = hidden(typed.replace(/%7B%7B.*?%7D%7D/gi, (encoded) => unescape(encoded)));
  if (/^\/(?!\/)/.test(address)) throw refusal('Give the whole address, with its host.');
  if (address.includes('{%')) throw refusal('An address takes placeholders, but no tags such as {% if %}.');
  if (address.includes('{{')) throw refusal('A placeholder in the address lacks its closing }}.');
  const fixedHost =
    'Write the host out. A placeholder can only be in the path, after a "/", or in the query.';
  const { data: href, error } = typedUrlSchema.safeParse(address);
  if (href === undefined) {
    const authority = address.replace(/^\w+:\/+/, '').replace(/[/?#].*/s, '');
    throw refusal(hasHidden(authority) ? fixedHost : (error.issues[0]?.message ?? ''));
  }
  const url = new URL(href);
  const problem = hasHidden(url.username + url.password + url.host) ? fixedHost : placementProblem(url);
  if (problem) throw refusal(problem);
  return href;
}

/** Slashes are encoded. A proxy that decodes them must still find no way up, and no step missing. */
function keepsItsPlace(segment: string): boolean {
  const steps = unescape(segment).split(/[/\\]/);
  return steps.some((step) => step.trim() !== '') && !steps.some((step) => DOTS.test(step));
}

/** Gives the function that fills hidden addresses with one response. Each placeholder is rendered once. */
export function addressFiller(scope: TemplateScope): (address: string) => string {
  const values = new Map<string, string>();
  const valueOf = (placeholder: string) => {
    const value = values.get(placeholder) ?? renderText(placeholder, scope, { escape: encodeURIComponent });
    values.set(placeholder, value);
    return value;
  };
  return (address) => {
    for (const segment of new URL(address).pathname.split('/').filter(hasHidden)) {
      if (keepsItsPlace(replaceHidden(segment, valueOf))) continue;
      throw new TemplateFailed(
        'path',
        'A placeholder in the path is empty or would lead to another path, so nothing was sent.',
        `It is ${shown(segment).match(PLACEHOLDER)?.join('')}.`,
      );
    }
    const filled = replaceHidden(address, valueOf);
    if (filled.length > LONGEST_ADDRESS)
      throw new TooLarge('With this response in it the address is too long, so nothing was sent.');
    return filled;
  };
}
