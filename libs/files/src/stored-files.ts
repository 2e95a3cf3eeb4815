import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { Refusal } from '@waybill/contracts';
import { Database, sql } from '@waybill/database';
import type { FileLinks, UploadedFile } from '@waybill/domain';
import { log } from '@waybill/settings';
import { FileStore } from './stores';

export interface StoredFile extends Omit<UploadedFile, 'url'> {
  workspaceId: string;
  formId: string;
  links: FileLinks;
}

/** The files of submissions, to be read. */
@Injectable()
export class StoredFiles {
  constructor(
    private readonly database: Database,
    private readonly store: FileStore,
  ) {}

  async linkedBy(key: string): Promise<StoredFile | undefined> {
    if (!/^[\da-f]{32}$/.test(key)) return undefined;
    const [file] = await this.database.query<StoredFile>(sql`
      select files.id, files.name, size, type, workspace_id as "workspaceId", form_id as "formId",
        file_links as links
      from files join forms on forms.id = form_id where link_key = ${key} and submission_id is not null`);
    return file;
  }

  /** Null for a file that the store does not have, such as one that is being erased. */
  async content(id: string): Promise<Readable | null> {
    try {
      return await this.store.read(id);
    } catch (error) {
      log.error({ err: error }, 'a file could not be read');
      throw new Refusal(503, 'Waybill cannot use its storage for files just now.', { retryAfterSeconds: 5 });
    }
  }
}
