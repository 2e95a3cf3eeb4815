const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', ς: 'σ', ı: 'i', ø: 'o', ł: 'l', đ: 'd', '’': "'" };

/** Without case or accents, so that "muller" finds "Müller". */
export function plainLetters(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[ßςıøłđ’]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}
