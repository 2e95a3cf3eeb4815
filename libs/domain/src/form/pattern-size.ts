/** A quoted run, an escape, a class, flags, a group's start, a count, or any one character. */
const TOKEN =
  /\\Q(?:(?!\\E).)*(?:\\E)?|\\[pPx]\{[^}]*\}|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]?|\(\?[a-zU-]*[:)]|\{(\d+)(,(\d*))?\}|./gsu;

/** A Unicode class such as `\p{L}` is hundreds of ranges to copy and sort. */
const UNICODE_CLASS = 40;

/**
 * About how many steps a pattern is once its counts are written out: `\d{5}` is five. It is told from the text, since
 * compiling `(…){1000}` to ask would be the very delay that the limit is there to prevent.
 */
export function patternSize(pattern: string): number {
  const outer: number[] = [];
  let [size, last] = [0, 0];
  for (const [token, least, comma, most] of pattern.matchAll(TOKEN)) {
    // These stand for nothing, so a count after one repeats what came before it.
    if (/^\(\?.*\)$|^\\Q\\E$/.test(token)) continue;
    if (token.startsWith('(')) {
      outer.push(size);
      size = last = 0;
    } else if (token === ')') {
      last = size + 2;
      size = (outer.pop() ?? 0) + last;
    } else if (least === undefined) {
      // A sign of repetition belongs to what it follows.
      last = /^[*+?]$/.test(token) ? last + 1 : token.startsWith('\\Q') ? token.length : 1;
      size += token.startsWith('\\Q') ? token.length : 1;
    } else {
      const times = Math.min(Math.max(Number(least), Number(most || 0), 1), 1001);
      const repeated = last * times + (comma ? Math.max(1, times - Number(least)) : 0);
      size += repeated - last;
      last = repeated;
    }
  }
  const classes = pattern.match(/\\p/gi)?.length ?? 0;
  return outer.reduce((sum, each) => sum + each, size) + UNICODE_CLASS * classes + foldingCost(pattern);
}

/** Where case is ignored, the engine goes through each letter of a range. */
function foldingCost(pattern: string): number {
  if (!/\(\?[a-zU]*i/.test(pattern)) return 0;
  const ranges = [...pattern.matchAll(/-(?:\\x\{([\da-f]+)\}|([^\0-\xff]))/giu)];
  return ranges.reduce((sum, [, hex, letter]) => {
    const end = letter?.codePointAt(0) ?? Number.parseInt(hex ?? '0', 16);
    return sum + Math.ceil(Math.min(end, 0x20000) / 100);
  }, 0);
}
