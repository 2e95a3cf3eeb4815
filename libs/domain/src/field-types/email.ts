import { isDomain, plainAddress } from '../form/addresses';
import type { Parsed } from '../form/parsed';
import type { InputReader } from './field-type';
import { readOneText } from './shared/reading';
import { textCore, textDetails } from './shared/text';

const LONGEST = 320;

function parseEmail(text: string): Parsed<string> {
  // Digits and letters stay in their own script, since any other would be somebody else's address.
  const value = plainAddress(text)
    .replace(/^[^<@]*<([^<>]*)>$/, '$1')
    .replace(/^mailto:|[.,;]$/g, '')
    .replace(/ ?([@.]) ?/g, '$1')
    .trim();
  const [mailbox = '', domain = '', ...more] = value.split('@');
  const valid =
    value.length <= 254 &&
    more.length === 0 &&
    mailbox
      .split('.')
      .every((atom) => /^[\p{L}\p{M}\p{N}\p{Join_Control}!#$%&'*+/=?^_`{|}~-]+$/u.test(atom)) &&
    isDomain(domain) &&
    /\.\p{L}[^.]+$/u.test(domain);
  return valid ? { value } : { problem: 'invalidEmail' };
}

const read: InputReader<string> = (raw) => readOneText(raw, LONGEST, parseEmail);

export const core = textCore('email', read);

export const details = textDetails(
  {
    sample: () => 'sample@example.com',
    // Chromium's email box rewrites the domain: straße.example becomes strasse.example.
    html: () => ({
      control: 'input',
      attributes: {
        type: 'text',
        inputmode: 'email',
        autocomplete: 'email',
        autocapitalize: 'none',
        spellcheck: 'false',
      },
    }),
  },
  'workEmail',
  'allowedDomains',
  'refusedDomains',
  'pattern',
  'patternMessage',
);
