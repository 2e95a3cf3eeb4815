// What a push would do. It asks no provider and changes nothing, so it is also the dry run.
import { MOST_DESTINATIONS_PER_FORM, Refusal, type PushFile, type PushRequest } from '@waybill/contracts';
import { newId, sql, type Queries } from '@waybill/database';
import type { Reader } from '@waybill/destinations';
import { DEFAULT_SWITCHES, definitionChanges, switchesOf, type DefinitionChange } from '@waybill/domain';
import type { FormSettings } from '@waybill/forms';
import { ownTurn } from '@waybill/runtime';
import { countOf } from '../outbox/delivery-counts';
import type { Definitions } from './definition-edits';
import { planDestinations, type PlannedDestination } from './destination-plan';
import type { FormState, HeldDestination } from './form-state';
import { keptSecrets, type Kept } from './kept-secrets';
import type { Workspace } from './pulled-destination';
import { readPushFile } from './read-push-file';

export const DEFAULT_SETTINGS = {
  allowedOrigins: [] as string[],
  movedFrom: null,
  notificationEmail: null,
  fileLinks: 'members',
  ...DEFAULT_SWITCHES,
} as const;

/** A form that is there already. */
export interface Existing extends FormState {
  definitions: Definitions;
  /** Who published the live version, where that is known. */
  publishedBy: string | null;
}

export interface PushPlan {
  workspace: Workspace;
  reader: Reader;
  request: PushRequest;
  file: PushFile;
  formId: string;
  existing: Existing | null;
  settings: FormSettings;
  /** Against the live version. */
  definitionChanges: DefinitionChange[];
  publishes: boolean;
  /** The live version's number afterwards. */
  version: number;
  replacesDraft: boolean;
  planned: PlannedDestination[];
  /** The destinations that the file does not have. */
  extra: HeldDestination[];
  /** Variables that are not set, and that stand for what the server has. */
  kept: string[];
}

function settingsIn(file: PushFile): FormSettings {
  return {
    slug: file.slug,
    name: file.name,
    allowedOrigins: file.allowedOrigins,
    movedFrom: file.movedFrom ?? DEFAULT_SETTINGS.movedFrom,
    notificationEmail: file.notificationEmail ?? DEFAULT_SETTINGS.notificationEmail,
    fileLinks: file.fileLinks ?? DEFAULT_SETTINGS.fileLinks,
    ...switchesOf(file),
  };
}

export async function planPush(
  workspace: Workspace,
  reader: Reader,
  request: PushRequest,
  existing: Existing | null,
): Promise<PushPlan> {
  const kept: Kept = { names: new Set(), owners: new Map() };
  const file = await readPushFile(request, keptSecrets(workspace, reader, existing, request.file, kept));
  const { definition } = file;
  const { live, draft } = existing?.definitions ?? {};
  await ownTurn();
  const changes = live ? definitionChanges(live, definition) : [];
  const publishes = !live || changes.length > 0;
  await ownTurn();
  const replacesDraft =
    publishes ||
    Boolean(draft && existing?.draft.unpublishedChanges && definitionChanges(draft, definition).length > 0);

  const formId = existing?.form.id ?? newId();
  const { planned, extra } = await planDestinations(
    {
      ...workspace,
      reader,
      form: { id: formId, name: file.name },
      definition,
      isRedefined: publishes,
      owners: kept.owners,
    },
    file.destinations,
    existing?.destinations ?? [],
  );
  if (planned.length + (request.prune ? 0 : extra.length) > MOST_DESTINATIONS_PER_FORM)
    throw Refusal.invalidField(
      'destinations',
      `A form can have at most ${MOST_DESTINATIONS_PER_FORM} destinations, with those that the file does not have.`,
    );
  return {
    workspace,
    reader,
    request,
    file,
    formId,
    existing,
    settings: settingsIn(file),
    definitionChanges: changes,
    publishes,
    version: (existing?.form.version ?? 0) + Number(publishes),
    replacesDraft,
    planned,
    extra,
    kept: [...kept.names],
  };
}

/** By destination: its deliveries that are waiting or have failed. */
export async function undeliveredOf(queries: Queries, formId: string): Promise<Map<string, number>> {
  const rows = await queries.query<{ id: string; count: number }>(sql`
    select id, ${countOf('waiting')} + ${countOf('failed')} as count from destinations where form_id = ${formId}`);
  return new Map(rows.map(({ id, count }) => [id, Number(count)]));
}
