import { Injectable } from '@nestjs/common';
import { existingSpreadsheetSchema, newSpreadsheetSchema, type SheetsConfig } from '@waybill/contracts';
import { byWeight } from '@waybill/database';
import type { Phase } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { CallFailed, CUT_OFF } from '../connections/failures';
import { ProviderCalls } from '../connections/provider-calls';
import type { ProviderClient } from '../connections/provider-client';
import type { BatchItem, ConfigChange, Configured, DestinationKind, Payload, SendContext } from '../kind';
import type { Outcome } from '../outcome';
import { parseConfig } from '../parse-config';
import { BatchWrite, lookAfter, mayBeThere, WAIT_AFTER_TIMEOUT_MS, type Item } from './batch-write';
import { GOOGLE } from './google-provider';
import { cellsOf, fitted } from './row';
import { pause, SpreadsheetTurns } from './spreadsheet-turns';
import { checkedTab, createSpreadsheet, tabsOf } from './spreadsheets';

/** Google asks for requests under 2 MB. */
const MOST_BYTES = 1_500_000;
const BYTES_AROUND_A_VALUE = 40;

function bytesOf({ cells }: Item): number {
  const values = JSON.stringify(cells.map(({ value }) => fitted(value)));
  return Buffer.byteLength(values) + cells.length * BYTES_AROUND_A_VALUE;
}

/** A test goes alone, so that its transcript can show all that Google said. */
function inRequests(items: Item[]): Item[][] {
  return byWeight(items, (item) => (item.payload.test ? Infinity : bytesOf(item)), MOST_BYTES);
}

/** Trouble at Google must not stand in the way of changing a destination's other settings. */
async function withCurrentTitles(client: ProviderClient, stored: SheetsConfig): Promise<SheetsConfig> {
  try {
    return (await tabsOf(client, stored.spreadsheetId)).find(({ tabId }) => tabId === stored.tabId) ?? stored;
  } catch (error) {
    if (error instanceof CallFailed) return stored;
    throw error;
  }
}

async function chosenTab(client: ProviderClient, change: ConfigChange<SheetsConfig>): Promise<SheetsConfig> {
  const { given, stored, connectionChanged } = change;
  if (given.newSpreadsheet !== undefined && given.newSpreadsheet !== null)
    return createSpreadsheet(client, parseConfig(newSpreadsheetSchema, given).newSpreadsheet);
  const wanted = parseConfig(existingSpreadsheetSchema, { spreadsheetId: stored?.spreadsheetId, ...given });
  const link = wanted.spreadsheetId;
  const kept = link.id === stored?.spreadsheetId ? stored : undefined;
  const tabId = wanted.tabId ?? link.tabId ?? kept?.tabId;
  return kept && kept.tabId === tabId && !connectionChanged
    ? withCurrentTitles(client, kept)
    : checkedTab(client, link.id, tabId);
}

@Injectable()
export class SheetsKind implements DestinationKind<SheetsConfig, SheetsConfig> {
  /** A spreadsheet has one writer, so speed comes from batches. */
  readonly defaultConcurrency = 1;
  readonly batchSize = 200;
  readonly provider = GOOGLE;

  constructor(
    private readonly calls: ProviderCalls,
    private readonly turns: SpreadsheetTurns,
    private readonly settings: Settings,
  ) {}

  async configure(change: ConfigChange<SheetsConfig>): Promise<Configured<SheetsConfig>> {
    return {
      config: await this.calls.ask(GOOGLE, change.connectionId, (client) => chosenTab(client, change)),
    };
  }

  present(config: SheetsConfig): SheetsConfig {
    return config;
  }

  describe({ spreadsheetTitle, tabTitle }: SheetsConfig): { label: string; detail: string } {
    return { label: 'Google Sheets', detail: `${spreadsheetTitle} › ${tabTitle}` };
  }

  targets({ spreadsheetId, tabId }: SheetsConfig): string[] {
    return [`${spreadsheetId} ${tabId}`];
  }

  triggers(): Phase[] {
    return ['complete'];
  }

  async send(payload: Payload, config: SheetsConfig, context: SendContext): Promise<Outcome> {
    const [outcome = CUT_OFF] = await this.sendBatch([{ payload, context }], config);
    return outcome;
  }

  async sendBatch(batch: BatchItem[], config: SheetsConfig): Promise<Outcome[]> {
    const items = batch.map(({ payload, context }): Item => {
      const cells = cellsOf(payload, this.settings.publicUrl);
      return { payload, context, cells, formId: payload.form.id, submittedAt: payload.submittedAt };
    });
    const outcomes: Outcome[] = [];
    for (const together of inRequests(items)) {
      // Once Google has said to slow down, the rest wait without asking.
      const last = outcomes.at(-1);
      const held = last?.type === 'rate_limited' && { ...last, transcript: undefined, progress: undefined };
      outcomes.push(...(held ? together.map(() => held) : await this.write(together, config)));
    }
    return outcomes;
  }

  private async write(items: Item[], config: SheetsConfig): Promise<Outcome[]> {
    const [first, ...others] = items;
    if (!first) return [];
    const { connectionId } = first.context;
    const signal = AbortSignal.any(items.map(({ context }) => context.signal));
    const lookAt = Math.max(...items.map((item) => lookAfter(item) ?? 0));
    const write = new BatchWrite([first, ...others]);

    const whole = await this.calls.attempt(GOOGLE, { connectionId, signal }, async (client) => {
      // The clock may have gone back since that time was noted.
      await pause(Math.min(lookAt - Date.now(), WAIT_AFTER_TIMEOUT_MS), signal);
      await this.turns.pace(connectionId, items.some(mayBeThere) ? 2 : 1, signal);
      return this.turns.alone(config.spreadsheetId, signal, () => write.run(client, config));
    });
    if (whole.type !== 'refused' || others.length === 0)
      return items.map((item) => write.outcomeOf(item, whole));
    // Google does not say which row it refuses, and wrote none.
    const half = Math.ceil(items.length / 2);
    return [
      ...(await this.write(items.slice(0, half), config)),
      ...(await this.write(items.slice(half), config)),
    ];
  }
}
