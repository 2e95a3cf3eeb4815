/** The page's query string, in which the `prefill` attribute replaces whatever it names. */
export function prefillQuery(search: string, attribute: string): URLSearchParams {
  const [query, given] = [new URLSearchParams(search), new URLSearchParams(attribute)];
  for (const name of given.keys()) query.delete(name);
  for (const [name, value] of given) query.append(name, value);
  return query;
}
