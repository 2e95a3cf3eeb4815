import {
  among,
  byDialect,
  empty,
  fromJson,
  sql,
  type Flag,
  type Json,
  type SqlQueries,
} from '@waybill/database';
import {
  conditionTester,
  type Condition,
  type ConditionFacts,
  type FormDefinition,
  type Phase,
  type Trigger,
} from '@waybill/domain';

/** A submission at one revision: all that decides where it goes. */
export interface Routable {
  formId: string;
  submissionId: string;
  revisionId: string;
  phase: Phase;
  /** What a condition tests. Null when the stored revision is unreadable. */
  facts: (ConditionFacts & { definition: FormDefinition }) | null;
}

/** What a destination wants. */
export interface Rules {
  triggers: Trigger[];
  condition?: Condition | null;
}

export interface Route extends Rules {
  id: string;
  formId: string;
  enabled: boolean;
  paused: boolean;
}

/** The lock that a delivery's foreign key takes anyway, early enough that a removal cannot fail the insert. */
export const KEEP_FROM_REMOVAL = byDialect({ postgres: () => sql`for key share`, sqlite: () => empty });

export async function loadRoutes(tx: SqlQueries, formIds: string[], lock = empty): Promise<Route[]> {
  const rows = await tx.query<{
    id: string;
    form_id: string;
    enabled: Flag;
    paused: Flag;
    triggers: Json<Trigger[]>;
    condition: Json<Condition> | null;
  }>(
    sql`select id, form_id, enabled, paused, triggers, condition from destinations where form_id ${among(formIds)} ${lock}`,
  );
  return rows.map((row) => ({
    id: row.id,
    formId: row.form_id,
    enabled: Boolean(row.enabled),
    paused: Boolean(row.paused),
    triggers: fromJson(row.triggers),
    condition: fromJson(row.condition),
  }));
}

/** One response's tester serves all of its form's destinations. */
const testers = new WeakMap<object, (condition: Condition) => boolean>();

/** An unreadable response meets every condition: its delivery then fails where people see it, with nothing sent. */
export function meetsCondition({ condition }: Rules, { facts }: Pick<Routable, 'facts'>): boolean {
  if (!condition || !facts) return true;
  const holds = testers.get(facts) ?? conditionTester(facts, facts.definition);
  testers.set(facts, holds);
  return holds(condition);
}

/** Which of a destination's rules keeps this event of a response out, if one does. */
export function exclusionOf(
  rules: Rules,
  event: Trigger,
  facts: Routable['facts'],
): 'trigger' | 'condition' | null {
  if (!rules.triggers.includes(event)) return 'trigger';
  return meetsCondition(rules, { facts }) ? null : 'condition';
}
