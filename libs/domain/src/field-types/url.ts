import { httpUrl, isDomain, plainAddress } from '../form/addresses';
import type { Parsed } from '../form/parsed';
import type { InputReader } from './field-type';
import { readOneText } from './shared/reading';
import { textCore, textDetails } from './shared/text';

const LONGEST = 4000;

const SCHEME_AND_HOST = /^(?:[^/／.．。]*[:：][/／・]{2})?[^/／?？#＃]*[/／?？#＃]?/;

function parseUrl(text: string): Parsed<string> {
  // From the path only the invisible marks go, since folding anything else would change it.
  const typed = text
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(SCHEME_AND_HOST, (start) => plainAddress(start).replace(':・・', '://'));
  const url = httpUrl(/^(?:https?:|[a-z][a-z\d+.-]*:\/\/)/i.test(typed) ? typed : `https://${typed}`);
  // A bare number parses as an IPv4 address, and an email address as credentials.
  if (!url || /\s/.test(typed) || !typed.includes('.') || url.username || url.password) {
    return { problem: 'invalidUrl' };
  }
  const rewrittenAddress = /^[\d.]+$/.test(url.hostname) && !typed.includes(url.hostname);
  if (rewrittenAddress || !isDomain(url.hostname.replaceAll('_', 'x'))) return { problem: 'invalidUrl' };
  return { value: url.href === `${url.origin}/` ? url.origin : url.href };
}

const read: InputReader<string> = (raw) => readOneText(raw, LONGEST, parseUrl);

export const core = textCore('url', read);

export const details = textDetails(
  {
    sample: () => 'https://example.com',
    // A browser's URL box would refuse `example.com`, which Waybill takes.
    html: () => ({ control: 'input', attributes: { type: 'text', inputmode: 'url' } }),
  },
  'pattern',
  'patternMessage',
);
