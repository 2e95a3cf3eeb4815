import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import type { CsvExportQuery, ExportQuery } from '@waybill/contracts';
import { Database } from '@waybill/database';
import { displayDay } from '@waybill/domain';
import { StoredFiles } from '@waybill/files';
import { downloadName, findForm } from '@waybill/forms';
import { answerColumns, utmColumns } from './columns';
import { csvFormat } from './csv-format';
import { exportArchive } from './export-archive';
import { exportLayout, type ExportFormat } from './export-layout';
import { visitColumns } from './export-visits';
import { FormHistory } from './form-history';
import { hasSignedResponses } from './signed-responses';
import { SubmissionScanner } from './submission-scanner';
import { xlsxFormat } from './xlsx-format';

/** The stream reads on only as fast as it is read, and errors if the database does. */
export interface ExportFile {
  name: string;
  mediaType: string;
  stream: Readable;
}

@Injectable()
export class ExportService {
  constructor(
    private readonly database: Database,
    private readonly scanner: SubmissionScanner,
    private readonly history: FormHistory,
    private readonly files: StoredFiles,
  ) {}

  csv(workspaceId: string, formId: string, query: CsvExportQuery): Promise<ExportFile> {
    return this.file(workspaceId, formId, query, csvFormat(query.separator));
  }

  xlsx(workspaceId: string, formId: string, query: ExportQuery): Promise<ExportFile> {
    return this.file(workspaceId, formId, query, xlsxFormat());
  }

  async zip(workspaceId: string, formId: string, query: CsvExportQuery): Promise<ExportFile> {
    const { name, stream } = await this.csv(workspaceId, formId, query);
    const chunks = await this.scanner.scan(await findForm(this.database, workspaceId, formId), query);
    return {
      name: name.replace(/csv$/, 'zip'),
      mediaType: 'application/zip',
      stream: await exportArchive(stream, chunks, this.files),
    };
  }

  private async file(
    workspaceId: string,
    formId: string,
    query: ExportQuery,
    format: ExportFormat,
  ): Promise<ExportFile> {
    const form = await findForm(this.database, workspaceId, formId);
    const timeZone = await this.scanner.timeZoneOf(form);
    const chunks = await this.scanner.scan(form, query);
    const { columns } = await this.history.everPublished(form);
    const sample = await this.scanner.sample(form, query.spam);
    const layout = exportLayout(format, {
      columns: answerColumns(columns, sample),
      utmKeys: utmColumns(sample),
      timeZone,
      signed: await hasSignedResponses(this.database, formId),
      visitColumns: await visitColumns(this.database, formId),
      times: query.times,
    });
    async function* batches() {
      for await (const { found } of chunks) yield found.map((submission) => layout.cellsOf(submission));
    }
    const name = downloadName(form.name, query.spam ? 'spam' : 'responses', displayDay(Date.now(), timeZone));
    return {
      name: `${name}.${format.extension}`,
      mediaType: format.mediaType,
      stream: format.write(layout.headings, batches()),
    };
  }
}
