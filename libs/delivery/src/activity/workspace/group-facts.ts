import type { Tally } from '@waybill/contracts';
import type { TroubleCause } from '@waybill/domain';
import type { TroubleGroupName } from '../groups/trouble-group';
import type { DestinationTrouble, Surveyed } from '../groups/trouble-groups';

const FORMS_NAMED = 3;

export type Troubled = Surveyed & { trouble: DestinationTrouble };

export interface GroupFacts {
  name: TroubleGroupName;
  tally: Tally;
  formIds: string[];
  reconnectId: string | null;
  since: number | null;
  /** The member with the latest error. */
  latest?: Troubled;
  lastSuccessAt: number;
}

/** These concern a whole host, so a success at any address there shows that they are over. */
const OF_WHOLE_HOST: TroubleCause[] = ['unavailable', 'certificate'];

export const isOfWholeHost = ({ name }: GroupFacts): boolean => OF_WHOLE_HOST.includes(name.cause);

export const erredAtOf = (member: Troubled | undefined): number => member?.trouble.erredAt ?? -Infinity;

export function tallyOf(destinations: Surveyed[]): Tally {
  const sum = (amountOf: (destination: Surveyed) => number | boolean) =>
    destinations.reduce((total, each) => total + Number(amountOf(each)), 0);
  return {
    destinationCount: destinations.length,
    formCount: new Set(destinations.map(({ formId }) => formId)).size,
    failedCount: sum(({ failedCount }) => failedCount),
    waitingCount: sum(({ waitingCount }) => waitingCount),
    pausedCount: sum(({ paused }) => paused),
    standardCount: sum(({ retry }) => retry === 'standard'),
  };
}

function factsOf(name: TroubleGroupName, members: Troubled[]): GroupFacts {
  let [since, lastSuccessAt] = [Infinity, -Infinity];
  let latest: Troubled | undefined;
  for (const member of members) {
    since = Math.min(since, member.trouble.since ?? Infinity, member.brokenAt ?? Infinity);
    lastSuccessAt = Math.max(lastSuccessAt, member.lastSuccessAt ?? -Infinity);
    if (erredAtOf(member) > erredAtOf(latest)) latest = member;
  }
  return {
    name,
    tally: tallyOf(members),
    formIds: [...new Set(members.map(({ formId }) => formId))].sort().slice(0, FORMS_NAMED),
    reconnectId: members.find(({ brokenAt }) => brokenAt !== null)?.connectionId ?? null,
    since: since === Infinity ? null : since,
    latest,
    lastSuccessAt,
  };
}

/** What waits for a person comes first, then what Waybill is still trying, then what was paused on purpose. */
function urgencyOf({ name, tally, reconnectId }: GroupFacts): number {
  if (tally.failedCount > 0 || reconnectId) return 0;
  return name.cause === 'paused' ? 2 : 1;
}

/** Not ordered by deliveries, whose numbers change all the time, so that a group stays under the reader's finger. */
export function sortIntoGroups(troubled: Troubled[]): GroupFacts[] {
  const groups = new Map<string, { name: TroubleGroupName; members: Troubled[] }>();
  for (const member of troubled) {
    const name = member.trouble.group;
    const group = groups.get(name.id) ?? { name, members: [] };
    group.members.push(member);
    groups.set(name.id, group);
  }
  return [...groups.values()]
    .map(({ name, members }) => factsOf(name, members))
    .sort(
      (a, b) =>
        urgencyOf(a) - urgencyOf(b) ||
        b.tally.destinationCount - a.tally.destinationCount ||
        (a.name.id < b.name.id ? -1 : 1),
    );
}
