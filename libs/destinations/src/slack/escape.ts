// Slack has an escape for `&`, `<` and `>` alone, so its other marks give way to characters that look like them.
import { ESCAPERS, percentEncoded, sparingAddresses, type Escaper } from '../templates/escapes';

const ZERO_WIDTH_SPACE = '\u200b';
const LOOKALIKES: Record<string, string> = { '*': '∗', _: '＿', '~': '∼', '`': 'ˋ', '|': '∣' };
/** An underscore inside a word marks nothing, and addresses need theirs. */
const MARK = /[*~`|]|(?<![a-z\d])_|_(?![a-z\d])/gi;
/** The colon that could begin an emoji's code, which that of a time or an address does not. */
const EMOJI_COLON = /(?!(?<=\d):\d):(?=[\w+-]+(:|$))/g;
const OPEN_BRACKET = /<([^\s<>|]*)$/;
const LINK = /^(https?:\/\/|mailto:|tel:)/;

/** It can neither end the link that the template has begun, nor give it another label. */
const inAddress = (text: string) =>
  text
    .replace(/[\s<>]|(?<![a-z\d])@/gi, percentEncoded)
    .replace(MARK, percentEncoded)
    .replaceAll('&', '&amp;');

/** Leaves a placeholder's text nothing but text. `ownLink` is the one address that becomes a link by itself. */
export function slackEscaper(ownLink: string): Escaper {
  return (text, before = '') => {
    const opened = OPEN_BRACKET.exec(before)?.[1];
    if (opened === undefined && text === ownLink) return `<${text}>`;
    if (opened === '!date^' && /^\d+$/.test(text)) return text;
    if (opened !== undefined && LINK.test(opened + text)) return inAddress(text);
    return ESCAPERS.slack(sparingAddresses(MARK, text), before)
      .replace(MARK, (mark) => LOOKALIKES[mark] ?? mark)
      .replace(EMOJI_COLON, `:${ZERO_WIDTH_SPACE}`)
      .replace(/^(?=&gt;)/gm, ZERO_WIDTH_SPACE);
  };
}
