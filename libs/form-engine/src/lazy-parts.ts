type Loaders = Record<string, () => Promise<unknown>>;

export type Loaded<Given extends Loaders> = { [Name in keyof Given]?: Awaited<ReturnType<Given[Name]>> };

/** Loads the parts of these names into `parts`. A name without a loader needs none. Undefined if none is missing. */
export function loadMissing(
  parts: Record<string, unknown>,
  loaders: Loaders,
  names: readonly string[] = [],
): Promise<unknown> | undefined {
  const missing = Object.entries(loaders).filter(([name]) => names.includes(name) && !parts[name]);
  if (missing.length === 0) return undefined;
  return Promise.all(missing.map(async ([name, load]) => (parts[name] = await load())));
}
