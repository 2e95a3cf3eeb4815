import { workspaceNames } from '@waybill/accounts';
import { countLostValues, type Queries, type Vault } from '@waybill/database';
import { pauseLostDestinations, type LostDestination } from '@waybill/delivery';
import { some } from './progress';
import { recordEverywhere } from './record-everywhere';
import { SECRETS } from './secret-names';

function lineOf({ formName, kind, name, missing }: LostDestination): string {
  const what = missing?.join(', ') ?? 'all its settings';
  return `Form "${formName}", ${kind} destination${name ? ` "${name}"` : ''}: enter ${what}.`;
}

/** Runs in the restore's transaction. Gives the lines that tell what must be entered again. */
export async function restoreWithoutKey(tx: Queries, vault: Vault): Promise<string[]> {
  const { connections, destinations } = await pauseLostDestinations(tx, vault);
  await recordEverywhere(tx, 'key.lost');

  const lines: string[] = [];
  for (const [id, workspace] of await workspaceNames(tx)) {
    const own = [
      ...connections
        .filter(({ workspaceId }) => workspaceId === id)
        .map(({ provider, name }) => `Connection "${name}" (${provider}): reconnect it.`),
      ...destinations
        .filter(({ workspaceId, missing }) => workspaceId === id && missing?.length !== 0)
        .map(lineOf),
    ];
    if (own.length > 0) lines.push('', `In the workspace "${workspace}":`, ...own.map((line) => `  ${line}`));
  }
  const others = [...(await countLostValues(tx))].flatMap(([column, count]) => {
    const advice = column in SECRETS ? SECRETS[column]?.lost : `Secrets in ${column}: enter them again.`;
    return advice ? `  ${advice.replace(':', ` (${count}):`)}` : [];
  });
  if (others.length > 0) lines.push('', 'Also lost:', ...others);
  if (destinations.some(({ missing }) => !missing))
    lines.push(
      '',
      "This backup holds destinations' settings only encrypted, so their mappings, templates and recipients are lost too.",
    );
  if (destinations.length > 0) {
    lines.push(
      '',
      `${some(destinations.length, 'destination is', 'destinations are')} paused, and no delivery is lost. Each goes on once it is mended, unless it was paused before. Resume a webhook that gets a new signing secret once its receiver has that.`,
    );
  }
  return lines;
}
