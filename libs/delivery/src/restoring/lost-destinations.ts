import type { DestinationKindName } from '@waybill/contracts';
import {
  fromJson,
  LOST,
  sql,
  toJson,
  type Flag,
  type Json,
  type Outliners,
  type Queries,
  type Restored,
  type Vault,
} from '@waybill/database';
import { markConnectionsLost, outlineOf, type LostConnection, type Outline } from '@waybill/destinations';
import type { Trigger } from '@waybill/domain';
import { callOffResume } from '../recovery/change-destinations';
import { recallDeliveries } from './restored';

/** What a backup carries beside the sealed values, for a restore without the key. */
export const OUTLINERS: Outliners = {
  'destinations.sealed_config': (config, { kind }) => outlineOf(kind as DestinationKindName, config),
};

/** A destination that a restore has paused. */
export interface LostDestination extends Pick<Restored, 'missing'> {
  workspaceId: string;
  formName: string;
  kind: DestinationKindName;
  name: string | null;
}

interface Row {
  kind: DestinationKindName;
  name: string | null;
  paused: Flag;
  triggers: Json<Trigger[]>;
  connectionId: string | null;
  sealedConfig: string;
  restored: Json<Restored> | null;
  workspaceId: string;
  formName: string;
}

const LABELS: Record<DestinationKindName, string> = {
  email: 'Email',
  hubspot: 'HubSpot',
  sheets: 'Google Sheets',
  notion: 'Notion',
  request: 'Custom request',
  slack: 'Slack',
  webhook: 'Webhook',
};

const CHOOSE_TRIGGERS: DestinationKindName[] = ['webhook', 'request', 'slack'];

/** With other triggers than it had, some of its waiting deliveries would be skipped. */
function withoutOutline({ kind, triggers }: Row): Pick<Restored, 'config' | 'missing' | 'label'> {
  const triggerOn = fromJson(triggers).filter((trigger) => trigger !== 'abandoned');
  return {
    config: CHOOSE_TRIGGERS.includes(kind) && triggerOn.length > 0 ? { triggerOn } : {},
    missing: null,
    label: LABELS[kind],
  };
}

async function restoreOne(tx: Queries, vault: Vault, id: string, row: Row): Promise<Restored | null> {
  // The backup may be of an installation that had not yet been mended after such a restore.
  const earlier = fromJson(row.restored);
  const outline = vault.unsealIfIntact(row.sealedConfig) as Outline | undefined;
  const isWhole = outline?.missing.length === 0;
  const left = outline ?? (earlier?.missing?.length ? earlier : withoutOutline(row));
  const restored =
    isWhole && !row.connectionId
      ? null
      : { ...left, ...(isWhole && { config: {} }), wasPaused: earlier?.wasPaused ?? Boolean(row.paused) };
  await tx.query(sql`
    update destinations set sealed_config = ${isWhole ? vault.seal(outline.config) : LOST},
      restored = ${toJson(restored)}, paused = paused or ${restored !== null} where id = ${id}`);
  if (isWhole) await recallDeliveries(tx, id, row.kind);
  if (restored) await callOffResume(tx, [id]);
  return restored;
}

/** In a restore without the key, which has left each config as its outline, if the backup had one. */
export async function pauseLostDestinations(
  tx: Queries,
  vault: Vault,
): Promise<{ connections: LostConnection[]; destinations: LostDestination[] }> {
  const connections = await markConnectionsLost(tx, vault);
  const lost: LostDestination[] = [];
  const all = await tx.query<{ id: string }>(
    sql`select id from destinations order by form_id, created_at, id`,
  );
  for (const { id } of all) {
    const [row] = await tx.query<Row>(sql`
      select kind, destinations.name, paused, triggers, connection_id as "connectionId", sealed_config as "sealedConfig",
        restored, workspace_id as "workspaceId", forms.name as "formName"
      from destinations join forms on forms.id = form_id where destinations.id = ${id}`);
    const restored = row && (await restoreOne(tx, vault, id, row));
    if (!restored) continue;
    const { workspaceId, formName, kind, name } = row;
    lost.push({
      workspaceId,
      formName,
      kind,
      name: name ?? (restored.missing && restored.label) ?? null,
      missing: restored.missing,
    });
  }
  return { connections, destinations: lost };
}
