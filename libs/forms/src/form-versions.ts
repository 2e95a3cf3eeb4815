import { Injectable } from '@nestjs/common';
import {
  FormVersionEntity,
  objectFromJson,
  sql,
  type Json,
  type Queries,
  type SqlQueries,
} from '@waybill/database';
import type { FormDefinition } from '@waybill/domain';
import { LRUCache } from 'lru-cache';

export class MissingVersion extends Error {}

/** Form definitions by version. A published one never changes, so it is read once. */
@Injectable()
export class FormVersions {
  private readonly published = new LRUCache<string, FormDefinition>({ max: 2000, maxSize: 16_000_000 });

  /** `version` null means the draft. The version must exist. */
  async definition(
    queries: SqlQueries,
    formId: string,
    version: number | null = null,
  ): Promise<FormDefinition> {
    const key = `${formId} ${version}`;
    const cached = this.published.get(key);
    if (cached) return cached;

    const [row] = await queries.query<{ definition: Json<FormDefinition> }>(
      version === null
        ? sql`select definition from form_drafts where form_id = ${formId}`
        : sql`select definition from form_versions where form_id = ${formId} and number = ${version}`,
    );
    if (!row) throw new MissingVersion(`Form ${formId} has no version ${version}.`);
    const definition = objectFromJson(row.definition);
    if (version !== null) this.published.set(key, definition, { size: row.definition.length });
    return definition;
  }

  /** Latest first. */
  async numbersUpTo({ em }: Queries, formId: string, latest: number): Promise<number[]> {
    const versions = await em.find(
      FormVersionEntity,
      { formId, number: { $lte: latest } },
      { orderBy: { number: 'desc' } },
    );
    return versions.map(({ number }) => number);
  }
}
