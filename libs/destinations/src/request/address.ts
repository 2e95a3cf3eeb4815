// An address with placeholders. Each is hidden in a word of letters and digits, so that `URL` can read the rest.
import { unescape } from 'node:querystring';
import { Refusal, typedUrlSchema, type Escape } from '@waybill/contracts';
import { maskUrl } from '../receivers/masking';
import { ESCAPERS } from '../templates/escapes';
import { TemplateFailed, TooLarge } from '../templates/failure';
import { renderText } from '../templates/render';
import type { TemplateScope } from '../templates/scope';

export const PLACEHOLDER = /\{\{.*?\}\}/gs;
const HIDDEN = /zqplaceholder((?:[\da-f]{2})+)qz/g;
/** What RFC 9110 asks every server to take. */
const LONGEST_ADDRESS = 8000;
/** Some servers drop what follows a semicolon before they read the dots. */
const DOTS = /^\s*\.\.?\s*(;|$)/;

/** As an API's manual marks a part to fill in: `/contacts/{id}`. */
const MANUALS_BLANK = /%7B[\w.-]+%7D/i;
/** Other Liquid needs this. Here it would encode the value twice. */
const LAST_URL_ENCODE = /\s*\|\s*url_encode(?=\s*-?\}\}$)/;

const hasHidden = (text: string) => text.search(HIDDEN) >= 0;

export function hidden(address: string): string {
  return address.replace(PLACEHOLDER, (source) => `zqplaceholder${Buffer.from(source).toString('hex')}qz`);
}

/** `replace` is also given all that comes before the placeholder, with the earlier ones replaced. */
function replaceHidden(text: string, replace: (placeholder: string, before: string) => string): string {
  return text
    .split(HIDDEN)
    .reduce((done, part, i) => done + (i % 2 ? replace(Buffer.from(part, 'hex').toString(), done) : part));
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
  const blank = MANUALS_BLANK.exec(url.pathname)?.[0];
  if (blank)
    return `Replace ${unescape(blank)} with its value, or with a placeholder such as {{ answers.email }}.`;
  const names = url.search.split('&').map((member) => member.replace(/=.*/, ''));
  return names.some(hasHidden)
    ? 'In the query, a placeholder goes after "=": ?email={{ answers.email }}.'
    : undefined;
}

/** Reads an address as it was typed, and gives it with its placeholders hidden. */
export function readAddress(typed: string): string {
  const refusal = (message: string) => Refusal.invalidField('config.url', message);
  // A browser's address bar, and many an app on the way, encodes the braces.
  const decoded = typed.replace(/%7B%7B.*?%7D%7D/gi, (encoded) => unescape(encoded));
  const address = hidden(decoded.replace(PLACEHOLDER, (each) => each.replace(LAST_URL_ENCODE, '')));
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

function requireShort(address: string): string {
  if (address.length <= LONGEST_ADDRESS) return address;
  throw new TooLarge('With this response in it the address is too long, so nothing was sent.');
}

/** Gives the function that fills hidden addresses with one response. Each placeholder is rendered once. */
export function addressFiller(scope: TemplateScope, escape: Escape): (address: string) => string {
  const values = new Map<string, string>();
  const valueOf = (placeholder: string) => {
    const value = values.get(placeholder) ?? requireShort(renderText(placeholder, scope, { escape: 'none' }));
    values.set(placeholder, value);
    return value;
  };
  const inPath = (placeholder: string) => encodeURIComponent(valueOf(placeholder));
  // Telegram and Slack take a message in the query too.
  const inQuery = (placeholder: string, before: string) =>
    encodeURIComponent(ESCAPERS[escape](valueOf(placeholder), unescape(requireShort(before))));

  return (address) => {
    for (const segment of new URL(address).pathname.split('/').filter(hasHidden)) {
      if (keepsItsPlace(replaceHidden(segment, inPath))) continue;
      throw new TemplateFailed(
        'path',
        'A placeholder in the path is empty or would lead to another path, so nothing was sent.',
        `It is ${shown(segment).match(PLACEHOLDER)?.join('')}.`,
      );
    }
    const [path = '', query = ''] = address.split(/(\?.*)/);
    return requireShort(replaceHidden(path, inPath) + replaceHidden(query, inQuery));
  };
}
