import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  csvExportQuerySchema,
  exportQuerySchema,
  type CsvExportQuery,
  type ExportQuery,
} from '@waybill/contracts';
import { Database } from '@waybill/database';
import { ExportService, recordExport, type AskedExport, type ExportFile } from '@waybill/submissions';
import type { FastifyReply } from 'fastify';
import { Access, CurrentCaller } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { sendDownload } from '../http/send-download';
import { textContent } from '../openapi/content';
import { TAGS } from '../openapi/tags';

@Controller('api/v1')
@ApiTags(TAGS.submissions)
export class ExportController {
  constructor(
    private readonly exports: ExportService,
    private readonly database: Database,
  ) {}

  @Get('forms/:id/submissions.csv')
  @Access('export')
  @Records('responses.exported')
  @ApiOperation({ summary: 'Export responses as CSV' })
  @ApiOkResponse({ description: 'The file, streamed.', content: textContent('text/csv') })
  async csv(
    @CurrentCaller() caller: Caller,
    @Id() formId: string,
    @Query({ schema: csvExportQuerySchema }) query: CsvExportQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const file = await this.exports.csv(caller.workspaceId, formId, query);
    await this.send(reply, file, caller, { formId, format: 'csv', query });
  }

  @Get('forms/:id/submissions.zip')
  @Access('export')
  @Records('responses.exported')
  @ApiOperation({
    summary: 'Export responses with their files',
    description:
      'A ZIP file that holds the CSV export as `responses.csv`, and each file as `files/{response id}/{field key}/{name}`.',
  })
  @ApiOkResponse({ description: 'The file, streamed.', content: textContent('application/zip') })
  async zip(
    @CurrentCaller() caller: Caller,
    @Id() formId: string,
    @Query({ schema: csvExportQuerySchema }) query: CsvExportQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const file = await this.exports.zip(caller.workspaceId, formId, query);
    await this.send(reply, file, caller, { formId, format: 'zip', query });
  }

  @Get('forms/:id/submissions.xlsx')
  @Access('export')
  @Records('responses.exported')
  @ApiOperation({
    summary: 'Export responses as an Excel workbook',
    description:
      "It has the CSV's columns, with text, numbers and dates as cells of those types. Text that is too long for a cell is cut and says so, and rows past a sheet's last go on to a further sheet.",
  })
  @ApiOkResponse({
    description: 'The file, streamed.',
    content: textContent('application/vnd.openxmlformats-officedocument.spreadsheetml.sheet'),
  })
  async xlsx(
    @CurrentCaller() caller: Caller,
    @Id() formId: string,
    @Query({ schema: exportQuerySchema }) query: ExportQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const file = await this.exports.xlsx(caller.workspaceId, formId, query);
    await this.send(reply, file, caller, { formId, format: 'xlsx', query });
  }

  private async send(
    reply: FastifyReply,
    file: ExportFile,
    caller: Caller,
    asked: AskedExport,
  ): Promise<void> {
    try {
      // A HEAD only asks whether the download would work.
      if (reply.request.method !== 'HEAD') await recordExport(this.database, caller, asked);
    } catch (error) {
      file.stream.destroy();
      throw error;
    }
    await sendDownload(reply, file);
  }
}
