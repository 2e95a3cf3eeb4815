import { setTimeout as sleep } from 'node:timers/promises';
import {
  HubSpotSimulator,
  NotionSimulator,
  SheetsSimulator,
  SlackSimulator,
  type Account,
  type Fault,
  type Simulator,
} from '@waybill/simulators';
import type { Dice } from './dice';
import { traced, type Target } from './target';

interface Provider<A extends Account> {
  kind: string;
  provider: string;
  /** Part of the path of the call that must not be doubled. */
  writePath: string;
  token: (account: A) => string;
  config: (account: A) => object;
  holds: (account: A) => unknown[];
}

export interface ProviderTarget extends Target {
  /** The settings that point Waybill at its simulator. */
  env: Record<string, string>;
}

const UNAVAILABLE = { status: 503, body: 'Service unavailable' };

/** The wait starts when the write comes. */
const slow = ({ late }: Fault): Fault => ({
  late,
  get until() {
    return sleep(1000);
  },
});

/** What may befall the next write. Most of these do the work and then leave the sender in doubt. */
const TROUBLES: Fault[] = [
  { reply: UNAVAILABLE },
  { reply: UNAVAILABLE, commit: true },
  { reply: 'drop', commit: true },
  slow({ late: false }),
  slow({ late: true }),
];

async function start<A extends Account>(
  dice: Dice,
  simulator: Simulator<A>,
  { kind, provider, writePath, token, config, holds }: Provider<A>,
): Promise<ProviderTarget> {
  const account = (await simulator.start()).addAccount();
  // Making a key holds up this process, and so its proxies, which the product would take for a silent database.
  const credential = { provider, token: token(account) };
  return {
    name: kind,
    once: true,
    env: simulator.env,
    async settings(admin) {
      const { id } = await admin.post<{ id: string }>('/connections', credential);
      return { kind, retry: 'persistent', connectionId: id, config: config(account) };
    },
    arrivals: () => holds(account).map((item) => traced(JSON.stringify(item))),
    stir(stage) {
      account.mend();
      account.fail(writePath, dice.pick(`${kind} ${stage}`, TROUBLES));
    },
    stop: () => simulator.stop(),
  };
}

/** Each simulator keeps its provider's own quotas. */
export async function startProviders(dice: Dice) {
  return {
    sheets: await start(dice, new SheetsSimulator(), {
      kind: 'sheets',
      provider: 'google',
      writePath: ':batchUpdate',
      token: (account) => account.issueKey(),
      config: (account) => ({ spreadsheetId: account.leads.url }),
      holds: (account) => account.records,
    }),
    notion: await start(dice, new NotionSimulator(), {
      kind: 'notion',
      provider: 'notion',
      writePath: '/v1/pages',
      token: (workspace) => workspace.issueToken(),
      config: (workspace) => ({ dataSourceId: workspace.leads.id }),
      holds: (workspace) => workspace.rows(),
    }),
    hubspot: await start(dice, new HubSpotSimulator(), {
      kind: 'hubspot',
      provider: 'hubspot',
      writePath: 'objects/2026-09/notes',
      token: (portal) => portal.issueToken(),
      config: () => ({}),
      holds: (portal) => portal.notes,
    }),
    slack: await start(dice, new SlackSimulator(), {
      kind: 'slack',
      provider: 'slack',
      writePath: 'chat.postMessage',
      token: (team) => team.issueToken(['chat:write', 'channels:read', 'groups:read', 'channels:history']),
      config: (team) => ({ channelId: team.leads.id }),
      holds: (team) => team.leads.messages,
    }),
  };
}
