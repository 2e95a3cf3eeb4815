import { Injectable } from '@nestjs/common';
import {
  Refusal,
  type ChangesQuery,
  type Page,
  type PageQuery,
  type Version,
  type VersionChanges,
  type VersionSummary,
} from '@waybill/contracts';
import { Database, FormVersionEntity, toTimestamp, type FormRecord } from '@waybill/database';
import { pacedChanges, type DefinitionChange, type FormDefinition } from '@waybill/domain';
import { ownTurn } from '@waybill/runtime';
import { findForm } from './find-form';
import { FormVersions, MissingVersion } from './form-versions';

/** What a form has been. `DraftsService` restores a version. */
@Injectable()
export class VersionHistory {
  constructor(
    private readonly database: Database,
    private readonly versions: FormVersions,
  ) {}

  async list(
    workspaceId: string,
    formId: string,
    { limit, cursor }: PageQuery,
  ): Promise<Page<VersionSummary>> {
    const form = await findForm(this.database, workspaceId, formId);
    const found = await this.summaries(form, cursor ? Number(cursor) - 1 : Infinity, limit + 1);
    const items = found.slice(0, limit);
    return { items, nextCursor: found.length > limit ? String(items.at(-1)?.number) : null };
  }

  async get(workspaceId: string, formId: string, number: number): Promise<Version> {
    const [summary] = await this.summaries(await findForm(this.database, workspaceId, formId), number, 1);
    if (summary?.number !== number) throw Refusal.notFound('version');
    return { ...summary, definition: await this.definition(formId, number) };
  }

  async changes(workspaceId: string, formId: string, { from, to }: ChangesQuery): Promise<VersionChanges> {
    const { version } = await findForm(this.database, workspaceId, formId);
    const read = (side: string | number) => this.definition(formId, side === 'draft' ? null : Number(side));
    const changes: DefinitionChange[] = [];
    for (const change of pacedChanges(await read(from ?? version ?? 0), await read(to))) {
      if (change) changes.push(change);
      else await ownTurn();
    }
    return { changes };
  }

  /** Latest first. One that was published since the form was read is left out, so that exactly one is live. */
  private async summaries(form: FormRecord, latest: number, limit: number): Promise<VersionSummary[]> {
    const versions = await this.database.em.find(
      FormVersionEntity,
      { formId: form.id, number: { $lte: Math.min(latest, form.version ?? 0) } },
      { orderBy: { number: 'desc' }, limit },
    );
    return versions.map(({ number, publishedAt, publishedBy = null }) => ({
      number,
      publishedAt: toTimestamp(publishedAt),
      publishedBy,
      live: number === form.version,
    }));
  }

  private async definition(formId: string, number: number | null): Promise<FormDefinition> {
    const definition = await this.versions
      .definition(this.database, formId, number)
      .catch((error: unknown) => {
        throw error instanceof MissingVersion ? Refusal.notFound('version') : error;
      });
    // It can be megabytes, and has just been parsed.
    await ownTurn();
    return definition;
  }
}
