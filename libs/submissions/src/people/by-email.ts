import { domainToASCII, domainToUnicode } from 'node:url';
import { Refusal } from '@waybill/contracts';
import { plainText } from '@waybill/domain';
import { patternOf, readAs, type Person } from './person';

const ENDS_A_MAILBOX = /(?:[\p{L}\p{M}\p{N}_%+-]|[\p{L}\p{N}][.'])$/u;
const CONTINUES_A_DOMAIN = /^[.-]?[\p{L}\p{M}\p{N}]/u;

function withDomain(address: string, spell: (domain: string) => string): string {
  return address.replace(/(?<=@).*/, (domain) => spell(domain) || domain);
}

/** `münchen.example` and its spelling in DNS are one domain. */
function addressIn(text: string): string | undefined {
  const address = readAs('email', text);
  return address && withDomain(address, domainToASCII);
}

function standsIn(text: string, address: string): boolean {
  for (let at = text.indexOf(address); at >= 0; at = text.indexOf(address, at + 1)) {
    const end = at + address.length;
    const [before, after] = [text.slice(Math.max(0, at - 3), at), text.slice(end, end + 3)];
    if (!ENDS_A_MAILBOX.test(before) && !CONTINUES_A_DOMAIN.test(after)) return true;
  }
  return false;
}

export function byEmail(typed: string): Person {
  const address = addressIn(typed.replace(/^(\s*mailto:[^?]*)\?.*$/is, '$1'));
  if (!address)
    throw Refusal.invalidField('email', 'Enter one whole email address, such as name@example.com.');
  const spellings = [...new Set([address, withDomain(address, domainToUnicode)])];
  return {
    by: 'email',
    pattern: patternOf(address.split(/([@.])/)),
    bearingOf(value) {
      if (!/[@＠﹫]/.test(value)) return undefined;
      const text = plainText(value).toLowerCase();
      // What stands before <an address> may be a name, but as well "Please ask my colleague".
      const whole = /^[^<]+</.test(text) ? undefined : addressIn(text);
      if (whole) return whole === address ? 'theirs' : 'another';
      return spellings.some((spelling) => standsIn(text, spelling)) ? 'mention' : undefined;
    },
  };
}
