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

export const ESCAPERS: Record<Escape, Escaper> = {
  none: (text) => text,
  mentions: (text, before) => withoutMentions(text, before).replace(/<(?=[!#]|users\/|at>|$)/g, `<${BREAK}`),
  slack: (text, before) => replacing(/[&<>]/g, ENTITIES, withoutMentions(text, before)),
  discord: (text, before) =>
    withoutMentions(text, before).replace(/[\\*_~`|<>[\]]|(?<=^ {0,3})(?:#|-(?=[ #]))/gm, '\\$&'),
  // Teams honours no backslash, but reads no link where the brackets stand apart.
  teams: (text, before) => withoutMentions(text, before).replace(/[\]<]/g, `$&${BREAK}`),
  google_chat: (text, before) =>
    // An underscore inside a word marks nothing, and addresses need theirs.
    replacing(/[<>*~`]|(?<![a-z\d])_|_(?![a-z\d])/gi, LOOKALIKES, withoutMentions(text, before)),
  telegram_html: (text, before) => replacing(/[&<>"]/g, ENTITIES, forTelegram(text, before)),
  telegram_markdown: (text, before) => forTelegram(text, before).replace(/[\\_*[\]()~`>#+=|{}.!-]/g, '\\$&'),
};
