import { Injectable } from '@nestjs/common';
import { record } from '@waybill/audit';
import { Refusal, type SecondFactorRule } from '@waybill/contracts';
import { Database, SecondFactorEntity, sql, type Flag } from '@waybill/database';
import type { Caller } from '../caller';
import { lockTeamAs } from '../team-lock';

const LACKS_FACTOR = sql`not exists (select 1 from second_factors where second_factors.user_id = members.user_id)`;

/** A workspace's rule that its members have a second factor. In SQL, because every request from a browser meets it. */
@Injectable()
export class SecondFactorRules {
  constructor(private readonly database: Database) {}

  async describe(workspaceId: string): Promise<SecondFactorRule> {
    const requiring = await this.database.query(
      sql`select 1 from workspaces where id = ${workspaceId} and requires_second_factor`,
    );
    const membersWithout = await this.database.query<SecondFactorRule['membersWithout'][number]>(sql`
      select id, name, email from members join users on users.id = user_id
      where workspace_id = ${workspaceId} and ${LACKS_FACTOR} order by members.created_at, id`);
    return { required: requiring.length > 0, membersWithout };
  }

  async set(caller: Caller, required: boolean): Promise<SecondFactorRule> {
    const { userId, workspaceId } = caller;
    await this.database.transaction(async (tx) => {
      await lockTeamAs(tx, caller, 'members');
      if (required && !(await tx.em.count(SecondFactorEntity, { userId })))
        throw new Refusal(409, 'Set up your own second factor first, under Account.');
      const changed = await tx.query(sql`
        update workspaces set requires_second_factor = ${required}
        where id = ${workspaceId} and requires_second_factor <> ${required} returning 1`);
      const details = { requiresSecondFactor: { from: !required, to: required } };
      if (changed.length > 0) await record(tx, caller, 'workspace.changed', { details });
    });
    return this.describe(workspaceId);
  }

  /** The user's workspaces that have the rule, and whether it shuts them out. */
  over(userId: string): Promise<{ id: string; name: string; unmet: Flag }[]> {
    return this.database.query(sql`
      select id, name, ${LACKS_FACTOR} as unmet from members join workspaces on workspaces.id = workspace_id
      where user_id = ${userId} and requires_second_factor order by members.created_at, id`);
  }

  /** For whatever a signed-in user does in a workspace. API tokens do not come this way. */
  async admit(userId: string, workspaceId: string): Promise<void> {
    if ((await this.over(userId)).some(({ id, unmet }) => id === workspaceId && unmet))
      throw new Refusal(403, 'This workspace requires a second factor. Set one up under Account in Waybill.');
  }
}
