import { isDeepStrictEqual } from 'node:util';
import { MASK, variablesIn, withVariables } from '@waybill/contracts';
import type { Reader } from '@waybill/destinations';
import { isMasked, MANAGER, shownTo, VIEWER } from './destination-state';
import type { FormState, HeldDestination } from './form-state';
import { valueAt } from './members';
import { pulledDestination, variablePrefixes, type Workspace } from './pulled-destination';
import type { StandIn } from './read-push-file';

export interface Kept {
  names: Set<string>;
  /** By place in the file. */
  owners: Map<number, HeldDestination>;
}

/**
 * A secret that was entered in the admin cannot be read back, so the variable that a pull names for it may stay unset
 * on that server, until a push has once set it. It then stands for the mask, which keeps the stored value under the
 * same rule as in any other change: never for another origin. `kept` collects what has stood in.
 */
export function keptSecrets(
  workspace: Workspace,
  reader: Reader,
  state: FormState | null,
  file: Record<string, unknown>,
  kept: Kept,
): StandIn {
  const prefixes = [...variablePrefixes(state?.settings.slug ?? '', state?.destinations ?? [])];
  const given: unknown[] = Array.isArray(file.destinations) ? file.destinations : [];
  return (text, [group = '', at = '', ...path]) => {
    const names = variablesIn(text);
    if (group !== 'destinations' || names.length === 0) return undefined;
    if (names.some((name) => state?.last?.supplied.includes(name))) return undefined;
    const place = Number(at);
    // The variable finds a destination that the file has renamed, but not one that the file has copied.
    const isCopied = given.some((each, other) => other !== place && valueAt(each, path) === text);
    const mayHaveNamed = ({ pushed }: HeldDestination, prefix: string) =>
      text.includes(prefix) || valueAt(pushed?.written, path) === text;
    const isCandidate = (held: HeldDestination) =>
      held.state.kind === valueAt(given, [at, 'kind']) &&
      (!isCopied || held.state.name === valueAt(given, [at, 'name'])) &&
      (kept.owners.get(place) ?? held) === held &&
      ![...kept.owners].some(([other, owner]) => owner === held && other !== place);
    for (const [held, prefix] of prefixes) {
      if (!mayHaveNamed(held, prefix) || !isCandidate(held)) continue;
      if (!isMasked(valueAt(shownTo(workspace.kinds, held.state, VIEWER), path))) continue;
      const pulledBy = (who: Reader) => valueAt(pulledDestination(workspace, held, prefix, who), path);
      const isAsPulled = text === pulledBy(VIEWER) || text === pulledBy(reader);
      // A manager's file has the path of an address. Whether that is the right one, a viewer must not learn.
      const isLikeAManagers =
        !reader.mayConfigure && isDeepStrictEqual(names, variablesIn(pulledBy(MANAGER)));
      if (!isAsPulled && !isLikeAManagers) continue;
      for (const each of names) kept.names.add(each);
      kept.owners.set(place, held);
      if (path[0] === 'secret') return { value: undefined };
      return {
        value: isAsPulled
          ? valueAt(shownTo(workspace.kinds, held.state, MANAGER), path)
          : withVariables(text, () => MASK),
      };
    }
    return undefined;
  };
}
