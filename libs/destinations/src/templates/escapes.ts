// Keeps a placeholder's text from being read as a mention or as markup. The template's own text is left alone.
import type { Escape } from '@waybill/contracts';

/** `before` is the end of what has been written so far, which the text must not complete either. */
export type Escaper = (text: string, before?: string) => string;

/** A zero-width space. */
const BREAK = '\u200b';
/** Every `@` but that of an email address. Discord finds `@everyone` and `@here` even inside one. */
const MENTION = /(?<![a-z\d])@|@(?=everyone|here)|@(?![\w-]{1,63}\.[a-z])/gi;
/** The template has begun `<@…`, `<!…` or `<users/…`, or may have, as in `<{{ answers.site }}|Website>`. */
const OPEN_BRACKET = /<[^\s<>|]*$/;
const LINK = /^<(https?:\/\/|mailto:|tel:)/;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const LOOKALIKES: Record<string, string> = { '<': '‹', '>': '›', '*': '∗', _: '＿', '~': '∼', '`': 'ˋ' };

const withoutMentions: Escaper = (text, before = '') => {
  const opened = OPEN_BRACKET.exec(before)?.[0];
  const completes = /@\w*$/.test(before) || (opened !== undefined && !LINK.test(opened + text.slice(0, 10)));
  return (text && completes ? BREAK : '') + text.replace(MENTION, `@${BREAK}`);
};

/** A `tg://user` link is a mention too. */
const forTelegram: Escaper = (text, before) =>
  withoutMentions(text, before).replace(/\btg(?=:)/gi, `t${BREAK}g`);

const replacing = (pattern: RegExp, table: Record<string, string>, text: string) =>
  text.replace(pattern, (character) => table[character] ?? character);

export const percentEncoded = (character: string): string =>
  [...Buffer.from(character)].map((byte) => `%${byte.toString(16).padStart(2, '0').toUpperCase()}`).join('');

/** A backslash or a lookalike would lead a web address elsewhere, so the marks in one are percent-encoded first. */
export const sparingAddresses = (marks: RegExp, text: string): string =>
  text.replace(/https?:\/\/\S+/gi, (address) =>
    address.replace(marks, percentEncoded).replaceAll('/@', '/%40'),
  );

const DISCORD_MARK = /[\\*_~`|<>[\]]|(?<=^ {0,3})(?:#|-(?=[ #]))/gm;
/** An underscore inside a word marks nothing, and addresses need theirs. */
const GOOGLE_CHAT_MARK = /[<>*~`]|(?<![a-z\d])_|_(?![a-z\d])/gi;

export const ESCAPERS: Record<Escape, Escaper> = {
  none: (text) => text,
  mentions: (text, before) => withoutMentions(text, before).replace(/<(?=[!#]|users\/|at>|$)/g, `<${BREAK}`),
  slack: (text, before) => replacing(/[&<>]/g, ENTITIES, withoutMentions(text, before)),
  discord: (text, before) =>
    withoutMentions(sparingAddresses(DISCORD_MARK, text), before).replace(DISCORD_MARK, '\\$&'),
  // Teams honours no backslash, but reads no link where the brackets stand apart.
  teams: (text, before) => withoutMentions(text, before).replace(/[\]<]/g, `$&${BREAK}`),
  google_chat: (text, before) =>
    replacing(
      GOOGLE_CHAT_MARK,
      LOOKALIKES,
      withoutMentions(sparingAddresses(GOOGLE_CHAT_MARK, text), before),
    ),
  telegram_html: (text, before) => replacing(/[&<>"]/g, ENTITIES, forTelegram(text, before)),
  telegram_markdown: (text, before) => forTelegram(text, before).replace(/[\\_*[\]()~`>#+=|{}.!-]/g, '\\$&'),
};
