import { Injectable } from '@nestjs/common';
import { Database, FormVersionEntity, Vault, WorkspaceEntity } from '@waybill/database';
import { DestinationKinds } from '@waybill/destinations';
import { findForm, FormVersions } from '@waybill/forms';
import { ownTurn } from '@waybill/runtime';
import type { Definitions } from './definition-edits';
import { connectionsOf, openRows, readRows, type FormState } from './form-state';
import type { Workspace } from './pulled-destination';

/** Reads what pushes and pulls work from. */
@Injectable()
export class FormStates {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly kinds: DestinationKinds,
    private readonly versions: FormVersions,
  ) {}

  async workspace(id: string): Promise<Workspace> {
    const { defaultRetry } = await this.database.em.findOneOrFail(WorkspaceEntity, { id });
    return { kinds: this.kinds, connections: await connectionsOf(this.database, id), defaultRetry };
  }

  /** All of it as it was at one moment, so that half of another push never looks like an edit. */
  async read(workspaceId: string, id: string): Promise<FormState & { publishedBy: string | null }> {
    const rows = await this.database.snapshot(async (tx) =>
      readRows(tx, await findForm(tx, workspaceId, id)),
    );
    const live = await this.database.em.findOne(FormVersionEntity, {
      formId: id,
      number: rows.form.version ?? 0,
    });
    return { ...(await openRows(this.vault, this.kinds, rows)), publishedBy: live?.publishedBy ?? null };
  }

  async definitions({ form, draft, last }: FormState): Promise<Definitions> {
    const read = async (version: number | null) => {
      await ownTurn();
      return this.versions.definition(this.database, form.id, version);
    };
    const live = form.version ? await read(form.version) : null;
    return {
      pushed: last && (await read(last.version)),
      live,
      draft: live && !draft.unpublishedChanges ? live : await read(null),
    };
  }
}
