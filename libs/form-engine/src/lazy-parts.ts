export type Loaders<Parts> = { [Name in keyof Parts]: () => Promise<Parts[Name]> };

/** Loads the parts of these names into `parts`. A name without a loader needs none. Undefined if none is missing. */
export function loadMissing<Parts>(
  parts: Partial<Parts>,
  loaders: Loaders<Parts>,
  names: readonly string[] = [],
): Promise<unknown> | undefined {
  const missing = names.filter((name) => Object.hasOwn(loaders, name) && !(name in parts)) as (keyof Parts)[];
  if (missing.length === 0) return undefined;
  return Promise.all(missing.map(async (name) => (parts[name] = await loaders[name]())));
}
