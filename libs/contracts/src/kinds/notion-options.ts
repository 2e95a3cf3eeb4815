/** Notion refuses a comma in an option's name. The full-width one reads the same, in “1,000” too. */
export const notionOptionName = (name: string) => name.replace(/\s+/g, ' ').trim().replace(/, ?/g, '，');

/** Whoever made the option for “Red, dark” by hand left the comma out or replaced it. Between digits it counts. */
const comparable = (name: string) =>
  notionOptionName(name.replace(/(?!(?<=\d).\d)[,，;]/g, ' ')).toLowerCase();

/** Finds the option that a property already has for a name, whatever its case. */
export function notionOptionFinder(options: string[]): (name: string) => string | undefined {
  const exact = new Set(options);
  const loose = new Map(options.map((option) => [comparable(option), option]));
  return (name) => (exact.has(notionOptionName(name)) ? notionOptionName(name) : loose.get(comparable(name)));
}
