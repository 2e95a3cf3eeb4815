import { httpUrl } from './addresses';
import type { Answers, FormDefinition } from './definition';
import { answerFields, answerOf } from './fields';
import { QUOTE } from './rich-text';
import { scalarsIn } from './text';

/** What answers may add to an address. Proxies refuse a reply whose headers pass 4 kB. */
const MOST_ADDED = 1500;

/** Whether a quote stands before the end of the host, where an answer would choose the site. */
export function quotesInOrigin(address: string): boolean {
  return /^(?:[a-z]*:)?[/\\]*[^/\\?#]*\{\{/i.test(address.replace(/\s/g, ''));
}

/** A redirect with its quotes filled. They hold options' values, which are the same in every language. */
export function filledRedirect(
  address: string,
  definition: FormDefinition,
  answers: Answers,
): URL | undefined {
  if (!address.includes('{{') || quotesInOrigin(address)) return httpUrl(address);
  const keys = new Set(answerFields(definition).map(({ key }) => key));
  const pathEnd = `${address.replace(QUOTE, (quote) => '_'.repeat(quote.length))}?`.search(/[?#]/);

  function fill(inPath: (text: string) => string): URL | undefined {
    let room = MOST_ADDED;
    return httpUrl(
      address.replace(QUOTE, (written, key: string, standIn: string | undefined, place: number) => {
        if (!keys.has(key)) return written;
        const text = scalarsIn(answerOf(answers, key)).join(',') || (standIn ?? '').trim();
        const encoded = text.length > room ? '' : encodeURIComponent(text);
        // Half an answer would be a wrong one.
        const fitting = encoded.length > room ? '' : encoded;
        room -= fitting.length;
        return place < pathEnd ? inPath(fitting) : fitting;
      }),
    );
  }

  // Some servers decode a slash before they resolve "..".
  const [filled, neutral] = [fill((text) => text.replace(/%2F|%5C/g, '-')), fill(() => '-')];
  const depthOf = (url?: URL) => url?.pathname.split('/').length;
  return depthOf(filled) === depthOf(neutral) ? filled : neutral;
}
