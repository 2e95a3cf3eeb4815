import { Injectable } from '@nestjs/common';
import { among, Database, inBatches, newId, sql, type Queries } from '@waybill/database';
import { backlogEndings, type PastBacklog } from '@waybill/delivery';
import { DAY } from '@waybill/domain';
import { ownTurn } from '@waybill/runtime';
import { Settings } from '@waybill/settings';
import { NIL } from 'uuid';
import { addEntries, createMail, withMailsOf } from './mail/mails';

const ALERTS_A_BATCH = 200;

/** A first mail with the shared one that followed it. */
interface Story {
  id: string;
  workspaceId: string;
  mailbox: string;
}

/** For a row of `alert_mails` named `told`: nothing in its story has yet to be sent, or to end. */
const STORY_HAS_ENDED = sql`not exists (
  select 1 from alert_mails where story_id = told.story_id and (due_at is not null or exists (
    select 1 from alert_mail_entries join alerts on alerts.id = alert_id where mail_id = alert_mails.id and ending is null)))`;

/** The story's alerts if they have all arrived. One whose destination was removed is missing, and so has not. */
async function closeStory(
  tx: Queries,
  storyId: string,
): Promise<{ recipient: string; alertIds: string[] } | null> {
  const mails = await tx.query<{ id: string; recipient: string; named: number }>(sql`
    update alert_mails as told set awaiting = false where story_id = ${storyId} and awaiting and ${STORY_HAS_ENDED}
    returning id, recipient, named`);
  const arrived = await tx.query<{ id: string }>(sql`
    select alerts.id from alert_mail_entries join alerts on alerts.id = alert_id
    where mail_id ${among(mails.map(({ id }) => id))} and ending = 'arrived'`);
  const [first] = mails;
  if (!first || arrived.length < mails.reduce((total, { named }) => total + named, 0)) return null;
  return { recipient: first.recipient, alertIds: arrived.map(({ id }) => id) };
}

/**
 * Follows each mailed alert until what it named has arrived, and queues the notice for a workspace that wants one.
 * It follows those of the others too, so that asking for the notice in mid-outage works and brings no old news.
 */
@Injectable()
export class AllClear {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async run(now: number): Promise<void> {
    await this.recordEndings(now);
    const ended = await this.database.query<Story>(sql`
      select distinct story_id as id, workspace_id as "workspaceId", mailbox
      from alert_mails as told where awaiting and ${STORY_HAS_ENDED}`);
    // An outage that lasted for days has a story for each of them, and still ends in one notice.
    const byRecipient = new Map<string, { workspaceId: string; storyIds: string[] }>();
    for (const { id, workspaceId, mailbox } of ended) {
      const key = `${workspaceId} ${mailbox}`;
      byRecipient.set(key, { workspaceId, storyIds: [...(byRecipient.get(key)?.storyIds ?? []), id] });
    }
    for (const { workspaceId, storyIds } of byRecipient.values()) {
      await withMailsOf(this.database, workspaceId, (tx) => this.close(tx, workspaceId, storyIds, now));
      await ownTurn();
    }
  }

  private recordEndings(now: number): Promise<void> {
    const purgedBefore = now - this.settings.retentionDays * DAY;
    let after: string = NIL;
    return inBatches(async (size) => {
      // A later alert of the destination names what an earlier one did and more, so the two end together.
      const backlogs = await this.database.query<PastBacklog>(sql`
        select id, destination_id as "destinationId", named_at as at, oldest_failure_at as "oldestFailureAt",
          (select max(named_at) from alerts as later where later.destination_id = alerts.destination_id) as "owedUntil"
        from alerts where named_at is not null and ending is null and id > ${after} order by id limit ${size}`);
      if (backlogs.length === 0) return 0;
      const endings = await backlogEndings(this.database, backlogs, purgedBefore);
      for (const ending of new Set(endings.values())) {
        const ids = [...endings.keys()].filter((id) => endings.get(id) === ending);
        await this.database.query(
          sql`update alerts set ending = ${ending} where id ${among(ids)} and ending is null`,
        );
      }
      after = backlogs.at(-1)?.id ?? after;
      return backlogs.length;
    }, ALERTS_A_BATCH);
  }

  private async close(tx: Queries, workspaceId: string, storyIds: string[], now: number): Promise<void> {
    const wanted = await tx.query(
      sql`select 1 from alert_settings where workspace_id = ${workspaceId} and all_clear`,
    );
    let noticeId: string | undefined;
    for (const storyId of storyIds) {
      const arrived = await closeStory(tx, storyId);
      if (!arrived || wanted.length === 0) continue;
      const { recipient, alertIds } = arrived;
      noticeId ??= await createMail(
        tx,
        { workspaceId, recipient, kind: 'all_clear', storyId: newId(), dueAt: now },
        now,
      );
      await addEntries(tx, noticeId, alertIds);
    }
  }
}
