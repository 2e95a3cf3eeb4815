/** Changes a text of which the part from `start` to `end` is selected, and says what to select next. */
export type Insertion = (
  text: string,
  start: number,
  end: number,
) => { text: string; selection: [number, number] };

/** A double click also selects the space after a word, and marks count only when they touch their words. */
function around(text: string, start: number, end: number, standIn: string): [string, string, string] {
  const selected = text.slice(start, end);
  const words = selected.trim();
  const from = start + (words ? selected.indexOf(words) : selected.length);
  const [before, after] = [text.slice(0, from), text.slice(from + words.length)];
  if (words) return [before, words, after];
  return [before.replace(/[\p{L}\p{N}]$/u, '$& '), standIn, after.replace(/^[\p{L}\p{N}]/u, ' $&')];
}

export function emphasized(mark: '*' | '**'): Insertion {
  return (text, start, end) => {
    const [before, words, after] = around(text, start, end, mark === '*' ? 'italic text' : 'bold text');
    const from = before.length + mark.length;
    return { text: before + mark + words + mark + after, selection: [from, from + words.length] };
  };
}

export const linked: Insertion = (text, start, end) => {
  const [before, words, after] = around(text, start, end, 'link text');
  const [opening, address] = [`${before}[${words}](`, 'https://'];
  return {
    text: `${opening}${address})${after}`,
    selection: [opening.length, opening.length + address.length],
  };
};

/** At the end of an address, an answer becomes a parameter of its own. */
export function quoted(key: string, isAddress = false): Insertion {
  return (text, start, end) => {
    const isParameter = isAddress && start === text.length && !/[=/]$|^$/.test(text);
    const separator = /[?&]$/.test(text) ? '' : text.includes('?') ? '&' : '?';
    const before = `${text.slice(0, start)}${isParameter ? `${separator}${key}=` : ''}{{${key}}}`;
    return { text: before + text.slice(end), selection: [before.length, before.length] };
  };
}
