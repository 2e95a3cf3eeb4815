import { Injectable } from '@nestjs/common';
import type { Actor } from '@waybill/audit';
import { FORM_FILE, type FormFile, type ImportNote } from '@waybill/contracts';
import { Database } from '@waybill/database';
import { downloadName } from './download-name';
import { findForm } from './find-form';
import { FormVersions } from './form-versions';
import { FormsService, type DefinedForm } from './forms.service';
import { missingImageNotes } from './images/missing-images';
import type { Reach } from './reach';
import { readFormFile } from './read-form-file';

@Injectable()
export class FormFilesService {
  constructor(
    private readonly database: Database,
    private readonly versions: FormVersions,
    private readonly forms: FormsService,
  ) {}

  async export(workspaceId: string, id: string): Promise<{ fileName: string; file: FormFile }> {
    const { name, allowedOrigins, movedFrom } = await findForm(this.database, workspaceId, id);
    const definition = await this.versions.definition(this.database, id, null);
    return {
      fileName: `${downloadName(name, 'form')}.json`,
      file: { ...FORM_FILE, name, allowedOrigins, ...(movedFrom && { movedFrom }), definition },
    };
  }

  async import(actor: Actor & Reach, bytes: Uint8Array): Promise<DefinedForm & { notes: ImportNote[] }> {
    const { format, formatVersion, definition, notes, ...settings } = await readFormFile(bytes);
    const request = { ...definition, ...settings, published: false };
    for (const message of await missingImageNotes(this.database, definition.theme))
      notes.push({ kind: 'left_out', message, about: [] });
    return { ...(await this.forms.create(actor, request, { imported: true })), notes };
  }
}
