import { isDeepStrictEqual } from 'node:util';
import { MASK, variablesIn, withVariables } from '@waybill/contracts';
import type { Reader } from '@waybill/destinations';
import { isMasked, MANAGER, shownTo, VIEWER } from './destination-state';
import type { FormState } from './form-state';
import { valueAt } from './members';
import { pulledDestination, variablePrefixes, type Workspace } from './pulled-destination';
import type { StandIn } from './read-push-file';

/**
 * A secret that was entered in the admin cannot be read back, so the variable that a pull names for it may stay unset
 * on that server, until a push has once set it. It then stands for the mask, which keeps the stored value under the
 * same rule as in any other change: never for another origin. `kept` collects the names.
 */
export function keptSecrets(
  workspace: Workspace,
  reader: Reader,
  state: FormState | null,
  file: Record<string, unknown>,
  kept: Set<string>,
): StandIn {
  const prefixes = variablePrefixes(state?.settings.slug ?? '', state?.destinations ?? []);
  return (text, [group = '', place = '', ...path]) => {
    const names = variablesIn(text);
    if (group !== 'destinations' || names.some((name) => state?.last?.supplied.includes(name)))
      return undefined;
    const name = valueAt(file, [group, place, 'name']);
    const [held, prefix] = [...prefixes].find(([each]) => each.state.name === name) ?? [];
    if (!held || !prefix || !isMasked(valueAt(shownTo(workspace.kinds, held.state, VIEWER), path)))
      return undefined;
    const pulledBy = (who: Reader) => valueAt(pulledDestination(workspace, held, prefix, who), path);
    const isAsPulled = text === pulledBy(VIEWER) || text === pulledBy(reader);
    // A manager's file has the path of an address. Whether that is the right one, a viewer must not learn.
    const isLikeAManagers = !reader.mayConfigure && isDeepStrictEqual(names, variablesIn(pulledBy(MANAGER)));
    if (names.length === 0 || !(isAsPulled || isLikeAManagers)) return undefined;
    for (const each of names) kept.add(each);
    if (path[0] === 'secret') return { value: undefined };
    return {
      value: isAsPulled
        ? valueAt(shownTo(workspace.kinds, held.state, MANAGER), path)
        : withVariables(text, () => MASK),
    };
  };
}
