import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { notionConfigSchema, type NotionConfig, type FieldProblem } from '@waybill/contracts';
import { SECOND, type Phase, type FormDefinition } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { CallFailed } from '../connections/failures';
import { ProviderCalls } from '../connections/provider-calls';
import type { ProviderClient } from '../connections/provider-client';
import type { ConfigChange, Configured, DestinationKind, Payload, SendContext } from '../kind';
import type { Outcome } from '../outcome';
import { parseConfig } from '../parse-config';
import { deliveredWith } from '../warnings';
import { IN_TRASH, misconfigured } from './classify';
import { readDatabase, requireKeyProperty, type Database } from './databases';
import { notionMisfits } from './misfits';
import { checkedConfig } from './notion-config';
import { NOTION } from './notion-provider';
import { notionPage } from './page';
import { writeOnce } from './write-once';

const DATABASE_KEPT_MS = 10 * SECOND;

/** Whether a fresher reading of the database could cure it. */
function mayBeStale(error: unknown): boolean {
  if (!(error instanceof CallFailed)) return false;
  return error.reply?.status === 400 || error.failure.problem.code === 'property_changed';
}

@Injectable()
export class NotionKind implements DestinationKind<NotionConfig, NotionConfig> {
  /** Enough to use Notion's three requests a second. More only brings conflicts in one database. */
  readonly defaultConcurrency = 2;
  readonly provider = NOTION;

  /** Databases lately delivered to, so that a backlog does not spend a third of the quota on reading them. */
  private readonly recent = new Map<string, Database>();

  constructor(
    private readonly calls: ProviderCalls,
    private readonly settings: Settings,
  ) {}

  configure(change: ConfigChange<NotionConfig>): Promise<Configured<NotionConfig>> {
    const { given, stored, definition, connectionId, connectionChanged } = change;
    const request = parseConfig(notionConfigSchema, { dataSourceId: stored?.dataSourceId, ...given });
    const unchanged = stored && !connectionChanged && isDeepStrictEqual({ ...stored, ...request }, stored);
    return this.calls.ask(NOTION, connectionId, async (client) => {
      try {
        return { config: await checkedConfig(client, request, stored, definition) };
      } catch (error) {
        // Trouble at Notion must not stop anyone from saving the destination's other settings.
        if (unchanged && error instanceof CallFailed) return { config: stored };
        throw error;
      }
    });
  }

  misfits(config: NotionConfig, definition: FormDefinition): FieldProblem[] {
    return notionMisfits(config, definition);
  }

  present(config: NotionConfig): NotionConfig {
    return config;
  }

  describe({ databaseName }: NotionConfig): { label: string; detail: string | null } {
    return { label: 'Notion', detail: databaseName };
  }

  targets({ dataSourceId }: NotionConfig): string[] {
    return [dataSourceId ?? ''];
  }

  triggers(): Phase[] {
    return ['complete'];
  }

  send(payload: Payload, config: NotionConfig, context: SendContext): Promise<Outcome> {
    const id = config.dataSourceId ?? '';
    const recentKey = `${context.connectionId} ${id}`;

    const deliver = async (client: ProviderClient, database: Database): Promise<Outcome> => {
      if (database.inTrash) throw misconfigured(IN_TRASH);
      const key = await requireKeyProperty(client, database, config.keyPropertyId);
      const page = notionPage(payload, config, { database, key }, this.settings.publicUrl);
      const doubt = await writeOnce(client, { payload, databaseId: id, key, page }, context);
      return deliveredWith(doubt, page.warning);
    };

    return this.calls.attempt(NOTION, context, async (client) => {
      const known = context.attemptNumber === 1 && !payload.test && this.recent.get(recentKey);
      try {
        if (known) return await deliver(client, known);
      } catch (error) {
        if (!mayBeStale(error)) throw error;
        this.recent.delete(recentKey);
      }
      const database = await readDatabase(client, id);
      const outcome = await deliver(client, database);
      this.recent.set(recentKey, database);
      setTimeout(() => this.recent.delete(recentKey), DATABASE_KEPT_MS).unref();
      return outcome;
    });
  }
}
