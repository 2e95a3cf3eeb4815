import { Injectable, type OnApplicationShutdown, type OnModuleDestroy } from '@nestjs/common';
import { Refusal, type Visit } from '@waybill/contracts';
import { Database } from '@waybill/database';
import { displayDay, inLanguage, recordedLanguage, SECOND } from '@waybill/domain';
import { log } from '@waybill/settings';
import { isAllowed, type Client } from '../intake/client';
import { LiveForms, type LiveForm } from '../intake/live-forms';
import { browserOf, segmentOf } from './segments';
import { admitCampaigns, changeTallies, lockTallies, MOST_CAMPAIGNS } from './store-tallies';
import { stepName, STEPS, type Tally } from './tally';
import { VisitBuffer } from './visit-buffer';

const FLUSH_AFTER = 2 * SECOND;

function tallyOf({ version, definition }: LiveForm, { event, step }: Visit): Partial<Tally> {
  if (event === 'view') return { views: 1 };
  if (event === 'start') return { starts: 1, details: { [STEPS]: { [stepName(version)]: 1 } } };
  const last = definition.steps.length - 1;
  if (typeof step !== 'number' || step > last)
    throw Refusal.invalidField('step', `Give a step from 0 to ${last}.`);
  return { details: { [STEPS]: { [stepName(version, step)]: 1 } } };
}

/** Counts views, starts and steps in memory, and adds the sums to the tallies a little later. */
@Injectable()
export class VisitCounter implements OnModuleDestroy, OnApplicationShutdown {
  private readonly buffer = new VisitBuffer();
  private timer?: NodeJS.Timeout;
  private flushing: Promise<void> = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly forms: LiveForms,
  ) {}

  async count(formId: string, visit: Visit, client: Client): Promise<void> {
    const form = await this.forms.open(formId, visit.formVersion);
    const tally = tallyOf(form, visit);
    const { isCrawler, device } = browserOf(client.userAgent);
    if (!form.countVisits || isCrawler || !isAllowed(client, form.allowedOrigins)) return;
    const language = recordedLanguage(inLanguage(form.definition, visit.language));
    const segment = segmentOf(form.definition, { campaign: visit.campaign, language, device });
    this.buffer.add(form.id, { at: Date.now(), ...segment, ...tally });
    this.flushLater();
  }

  /** Stores what this process has counted, of one form or of all. It never rejects. */
  flush(formId?: string): Promise<void> {
    this.flushing = this.flushing.then(async () => {
      for (const id of formId ? [formId] : this.buffer.formIds) if (!(await this.store(id))) return;
    });
    return this.flushing;
  }

  /** While there is time. */
  onModuleDestroy(): Promise<void> {
    return this.flush();
  }

  /** For the requests that were under way. */
  async onApplicationShutdown(): Promise<void> {
    await this.flush();
    clearTimeout(this.timer);
  }

  private flushLater(): void {
    this.timer ??= setTimeout(() => {
      void this.flush().then(() => {
        this.timer = undefined;
        if (this.buffer.formIds.length > 0) this.flushLater();
      });
    }, FLUSH_AFTER).unref();
  }

  /** What cannot be stored is kept for the next time. */
  private async store(formId: string): Promise<boolean> {
    const taken = this.buffer.take(formId);
    if (taken.length === 0) return true;
    try {
      await this.database.transaction(async (tx) => {
        const timeZone = await lockTallies(tx, formId);
        if (!timeZone) return;
        const entries = taken.map((visits) => ({ ...visits, day: displayDay(visits.at, timeZone) }));
        await admitCampaigns(tx, formId, entries, MOST_CAMPAIGNS.visits);
        await changeTallies(tx, formId, entries);
      });
      return true;
    } catch (error) {
      log.warn({ err: error, formId }, 'could not store visit counts');
      for (const visits of taken) this.buffer.add(formId, visits);
      return false;
    }
  }
}
