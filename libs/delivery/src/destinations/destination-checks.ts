import { EMAIL_TYPES, Refusal, toFieldProblems, type MailText } from '@waybill/contracts';
import { lockRows, sql, type Queries } from '@waybill/database';
import type { DestinationKind } from '@waybill/destinations';
import {
  canTakeAbandoned,
  conditionProblems,
  type AbandonedTrigger,
  type Condition,
  type FormDefinition,
} from '@waybill/domain';

/** The usual confirmation says that a response has arrived, which is the one thing that a reminder must not. */
function checkReminder(text: MailText, { only }: AbandonedTrigger): void {
  if (!only)
    throw Refusal.invalidField(
      'abandoned.only',
      'One mail cannot both thank a respondent and remind them. Set this, and add another confirmation for complete responses.',
    );
  const message = 'The usual text thanks a respondent who has finished. Write one for the reminder.';
  const unwritten = (['subject', 'body'] as const).filter(
    (part) => text[part] === EMAIL_TYPES.confirmation[part],
  );
  if (unwritten.length > 0)
    throw Refusal.invalid(unwritten.map((part) => ({ field: `config.${part}`, message })));
}

export function checkAbandoned(
  { kind: name, abandoned }: { kind: string; abandoned?: AbandonedTrigger | null },
  kind: DestinationKind,
  config: unknown,
): void {
  if (!abandoned) return;
  if (!canTakeAbandoned(name))
    throw Refusal.invalidField('abandoned', 'This kind of destination keeps only complete responses.');
  if (kind.mailsRespondent?.(config)) checkReminder(config as MailText, abandoned);
}

export function checkCondition(condition: Condition, definition: FormDefinition): void {
  const problems = conditionProblems(condition, definition);
  if (problems.length > 0) throw Refusal.invalid(toFieldProblems(problems, ['condition']));
}

/** In a transaction, it also keeps the connection from being removed until the commit. */
export async function requireConnection(
  queries: Queries,
  workspaceId: string,
  kind: DestinationKind,
  connectionId: string | null,
): Promise<void> {
  const provider = kind.provider ?? (connectionId ? kind.optionalProvider : undefined);
  if (!provider) {
    if (connectionId) throw Refusal.invalidField('connectionId', 'This kind of destination uses none.');
    return;
  }
  const found = await queries.query(sql`
    select 1 from connections
    where id = ${connectionId} and workspace_id = ${workspaceId} and provider = ${provider.name}
    ${lockRows('connections')}`);
  if (found.length === 0)
    throw Refusal.invalidField(
      'connectionId',
      `Choose one of this workspace's ${provider.title} connections.`,
    );
}
