// What the server has under a slug.
import {
  ConnectionEntity,
  FormEntity,
  FormPushEntity,
  type DestinationRecord,
  type FormPushRecord,
  type FormRecord,
  type Queries,
  type Vault,
} from '@waybill/database';
import { displayNames, type DestinationKinds } from '@waybill/destinations';
import { switchesOf } from '@waybill/domain';
import { readDraftState, type DraftState, type FormSettings } from '@waybill/forms';
import { giveWayIfDue } from '@waybill/runtime';
import { destinationsOf } from '../ownership';
import { stateOf, type DestinationState } from './destination-state';
import type { Config } from './file-configs';

const LONGEST_NAME = 100;

export interface PushedDestinationRecord {
  id: string;
  /** As the file had it, with its variables' names. */
  written: Config;
  /** Its config as it was read, before a provider had a say. */
  asked: Config;
  state: DestinationState;
}

/** What a push keeps, so that the next one can tell its own changes from other people's. */
export interface PushRecord {
  version: number;
  settings: FormSettings;
  /** The file's settings as it had them, with their variables' names. */
  written: Config;
  /** Each address in the definition that came from a variable, and how it was written. */
  addresses: [address: string, written: string][];
  /** The variables that were set. */
  supplied: string[];
  destinations: PushedDestinationRecord[];
  /** The destinations that the form had and the file did not. */
  extraIds: string[];
}

/** The rows that a push depends on. They are cheap enough to read again under its lock. */
export interface FormRows {
  form: FormRecord;
  draft: DraftState;
  records: DestinationRecord[];
  push: FormPushRecord | null;
}

export interface HeldDestination {
  record: DestinationRecord;
  /** Null when it is damaged. */
  stored: unknown;
  state: DestinationState;
  pushed: PushedDestinationRecord | undefined;
}

export interface FormState extends FormRows {
  settings: FormSettings;
  destinations: HeldDestination[];
  last: PushRecord | null;
  /** Changes with whatever a file decides. */
  stamp: string;
}

export interface NamedConnection {
  id: string;
  provider: string;
  /** Its name or its account, which others may share. */
  called: string;
  /** As the admin lists it: no two of a provider's alike. */
  listed: string;
}

export async function findBySlug(
  { em }: Queries,
  workspaceId: string,
  slug: string,
): Promise<FormRecord | null> {
  const form = await em.findOne(FormEntity, { workspaceId, slug });
  if (form) return form;
  const pushes = await em.find(FormPushEntity, { slug }, { fields: ['formId'] });
  return em.findOne(FormEntity, { workspaceId, id: pushes.map(({ formId }) => formId) });
}

export async function readRows(queries: Queries, form: FormRecord): Promise<FormRows> {
  return {
    form,
    draft: await readDraftState(queries, form.workspaceId, form.id),
    records: await destinationsOf(queries, form.id),
    push: await queries.em.findOne(FormPushEntity, { formId: form.id }),
  };
}

function settingsOf(form: FormRecord): FormSettings {
  const { name, slug = null, notificationEmail = null, allowedOrigins, movedFrom = null, fileLinks } = form;
  return { slug, name, allowedOrigins, movedFrom, notificationEmail, fileLinks, ...switchesOf(form) };
}

export function stampOf(vault: Vault, { form, draft, records, push }: FormRows): string {
  // A pulled file keeps its stamp, which a key rotation must not outdate.
  const opened = (sealed: string) => vault.unsealIfIntact(sealed) ?? sealed;
  const destinations = records.map((each) => [
    stateOf(each, each.name ?? '', null),
    opened(each.sealedConfig),
  ]);
  const parts = [
    form.id,
    settingsOf(form),
    draft.version,
    draft.editCount,
    destinations,
    push && opened(push.sealedRecord),
  ];
  return vault.fingerprint(`form state ${JSON.stringify(parts)}`).slice(0, 22);
}

/** A damaged record counts as none, so the next push overwrites nothing unasked. */
function openRecord(vault: Vault, push: FormPushRecord | null): PushRecord | null {
  try {
    return push && (vault.unseal(push.sealedRecord) as PushRecord);
  } catch {
    return null;
  }
}

export async function openRows(vault: Vault, kinds: DestinationKinds, rows: FormRows): Promise<FormState> {
  const last = openRecord(vault, rows.push);
  // One without a name, or with another's, goes by its label.
  const describe = kinds.describeAll(rows.records);
  const destinations: HeldDestination[] = [];
  for (const record of rows.records) {
    await giveWayIfDue();
    const stored = kinds.openIfIntact(record)?.config ?? null;
    const name = describe(record.id).label.slice(-LONGEST_NAME).toWellFormed().trim();
    const pushed = last?.destinations.find(({ id }) => id === record.id);
    destinations.push({ record, stored, state: stateOf(record, name, stored), pushed });
  }
  return { ...rows, settings: settingsOf(rows.form), destinations, last, stamp: stampOf(vault, rows) };
}

export async function connectionsOf({ em }: Queries, workspaceId: string): Promise<NamedConnection[]> {
  const all = await em.find(ConnectionEntity, { workspaceId }, { orderBy: { createdAt: 'asc', id: 'asc' } });
  const listed = displayNames(all);
  return all.map(({ id, provider, name, label }) => ({
    id,
    provider,
    called: name ?? label,
    listed: listed.get(id) ?? label,
  }));
}

export async function managedFromCode({ em }: Queries, formIds: string[]): Promise<Set<string>> {
  const pushes = await em.find(FormPushEntity, { formId: formIds }, { fields: ['formId'] });
  return new Set(pushes.map(({ formId }) => formId));
}
