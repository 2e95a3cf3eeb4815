import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { record } from '@waybill/audit';
import type { PersonExportRequest } from '@waybill/contracts';
import { Database } from '@waybill/database';
import { Copies } from '@waybill/delivery';
import { displayDay } from '@waybill/domain';
import { StoredFiles } from '@waybill/files';
import { Settings } from '@waybill/settings';
import type { ExportFile } from '../responses/export.service';
import { FormHistory } from '../responses/form-history';
import { countsOf, findPerson, type Seeker } from './find-person';
import { PersonDocument } from './person-document';

/** All that is held of a person, as a ZIP file. Its name does not say who that is. */
@Injectable()
export class PersonExport {
  constructor(
    private readonly database: Database,
    private readonly copies: Copies,
    private readonly files: StoredFiles,
    private readonly history: FormHistory,
    private readonly settings: Settings,
  ) {}

  async zip(seeker: Seeker, request: PersonExportRequest): Promise<ExportFile> {
    const { database, copies, history, files } = this;
    const found = await findPerson(database, seeker, request);
    const details = {
      searchedBy: found.person.by,
      ...countsOf(found),
      formsLeftOut: found.formsLeftOut || undefined,
    };
    await record(database, seeker, 'person.exported', { details });

    const document = new PersonDocument(
      { database, copies, history, publicUrl: this.settings.publicUrl },
      found,
    );
    async function* entries() {
      // Writing the document gathers its files. One is open at a time.
      yield { name: 'data.json', input: Readable.from(document.text(), { objectMode: false }) };
      const missing: string[] = [];
      for (const [id, name] of document.filePaths) {
        const input = await files.content(id);
        if (!input) missing.push(name);
        try {
          if (input) yield { name, input };
        } finally {
          input?.destroy();
        }
      }
      if (missing.length > 0) yield { name: 'missing-files.txt', input: `${missing.join('\r\n')}\r\n` };
    }
    const { makeZip } = await import('client-zip');
    return {
      name: `personal-data-${displayDay(Date.now(), 'UTC')}.zip`,
      mediaType: 'application/zip',
      stream: Readable.from(makeZip(entries()), { objectMode: false }),
    };
  }
}
