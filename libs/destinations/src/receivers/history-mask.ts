import { MASK, type Call } from '@waybill/contracts';
import type { HistoryMask } from '../kind';
import { IT_SAID, REDIRECTED_TO } from './classify';
import { textMask, type TextMask } from '../echoes/text-mask';
import { MASKED_PATH, maskAllButOrigin, maskResponse } from './masking';

const FORMER_URLS_KEPT = 10;
const ORIGIN = /^(?:[a-z]+:)?\/\/[^/?#]*/i;
/** Our own summary comes first, and must not lose a word that the path happens to have too. */
const RECEIVERS_WORDS = new RegExp(`(${IT_SAID}|${REDIRECTED_TO})(.*)`, 's');

/** What a receiver may quote of an address, which may be a relative one. */
function quotablePartsOf(address: string): string[] {
  const rest = address.replace(ORIGIN, '');
  const segments = rest.split(/[/?&#]/).map((segment) => segment.replace(/^[^=]*=(?=[^=])/, ''));
  return [rest, rest.replace(/[?#].*/, ''), ...segments];
}

/** The address that a receiver has moved to is as secret as its own. */
function maskRedirect(location: string): string {
  return (ORIGIN.exec(location)?.[0].replace(/\/\/.*@/, '//') ?? '') + MASKED_PATH;
}

function maskError(error: string, mask: (words: string, lead: string) => string): string {
  return error.replace(RECEIVERS_WORDS, (_, lead: string, words: string) => lead + mask(words, lead));
}

function maskExcerpt(words: string, mask: TextMask): string {
  return words.endsWith('…') ? `${mask(words.slice(0, -1), true)}…` : mask(words);
}

/** Newest first. Errors in a destination's history may still quote the addresses that it has left. */
export function withFormerUrl(left: string, earlier: string[] = []): string[] {
  return [...new Set([left, ...earlier])].slice(0, FORMER_URLS_KEPT);
}

/** An attempt masks echoes before it is stored. This also covers a value that was made a secret afterwards. */
export function hidingSecrets(secrets: string[]): HistoryMask {
  const mask = textMask(secrets);
  return {
    error: (error) => maskError(error, (words) => maskExcerpt(words, mask)),
    call: ({ request, response }) => ({ request, response: response && maskResponse(response, mask) }),
  };
}

/** Also hides all but the origin of these addresses, and of any that a call was made or redirected to. */
export function hidingAddresses(secrets: string[], addresses: string[]): HistoryMask {
  const known = [...secrets, ...addresses.flatMap(quotablePartsOf)];
  const mask = textMask(known);
  return {
    error: (error) =>
      maskError(error, (words, lead) =>
        lead === REDIRECTED_TO
          ? maskRedirect(words)
          : maskExcerpt(words, mask).replace(/\b(POST|PUT|PATCH|DELETE|GET) \/[^\s"<]+/g, `$1 /${MASK}`),
      ),
    call({ request, response }): Call {
      const shown = { ...request, url: maskAllButOrigin(request.url) };
      if (!response) return { request: shown, response };
      const { location } = response.headers;
      const own = [request.url, location ?? ''].flatMap(quotablePartsOf);
      const masked = maskResponse(response, textMask([...known, ...own]));
      if (location) masked.headers.location = maskRedirect(location);
      return { request: shown, response: masked };
    },
  };
}
