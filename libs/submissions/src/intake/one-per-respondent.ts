// For forms that take one response from each person.
import { given, lockName, sql, type Sql, type SqlQueries } from '@waybill/database';
import type { Respondent } from '@waybill/domain';

interface Limited {
  formId: string;
  respondent?: Respondent;
  onePerRespondent: boolean;
}

/** Null where the rule does not apply. */
function personOf({ formId, respondent, onePerRespondent }: Limited): string | null {
  return onePerRespondent && respondent ? `${formId} ${respondent.id}` : null;
}

/**
 * Until the transaction ends, no other process stores a response of these people. A unique index would not do, since
 * a person may have several from before the rule was turned on. One order keeps batches from deadlocking.
 */
export async function lockRespondents(tx: SqlQueries, arrivals: Limited[]): Promise<void> {
  const people = new Set(arrivals.flatMap((arrival) => personOf(arrival) ?? []));
  for (const person of [...people].sort()) await tx.query(lockName(`respondent ${person}`));
}

/** Cuts a batch so that a person's second request is judged once their first is stored. */
export function inTurns<Arrival extends Limited>(arrivals: Arrival[]): Arrival[][] {
  const turns: Arrival[][] = [];
  const taken = new Map<string, number>();
  for (const arrival of arrivals) {
    const person = personOf(arrival);
    const turn = person ? (taken.get(person) ?? 0) : 0;
    if (person) taken.set(person, turn + 1);
    (turns[turn] ??= []).push(arrival);
  }
  return turns;
}

/** The places in the list of those who have a complete response, be it in Spam. */
export function placesOfResponded(people: { formId: string; respondentId: string }[]): Sql {
  const rows = people.map(({ formId, respondentId }, place) => ({
    place,
    form: formId,
    person: respondentId,
  }));
  return sql`select place from ${given({ place: 'int', form: 'uuid', person: 'text' }, rows)}
    where exists (select 1 from submissions
      where form_id = form and respondent_id = person and completed_at is not null limit 1 offset 0)`;
}

/** Call under `lockRespondents`. */
export async function whoHasResponded<Arrival extends Limited>(
  tx: SqlQueries,
  arrivals: Arrival[],
): Promise<Set<Arrival | undefined>> {
  const people = arrivals.flatMap((arrival) => {
    const { formId, respondent, onePerRespondent } = arrival;
    return onePerRespondent && respondent ? { arrival, formId, respondentId: respondent.id } : [];
  });
  const found = people.length > 0 ? await tx.query<{ place: number }>(placesOfResponded(people)) : [];
  return new Set(found.map(({ place }) => people[place]?.arrival));
}
