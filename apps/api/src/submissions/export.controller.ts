import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  csvExportQuerySchema,
  exportQuerySchema,
  type CsvExportQuery,
  type ExportQuery,
} from '@waybill/contracts';
import { ExportService } from '@waybill/submissions';
import type { FastifyReply } from 'fastify';
import { Access, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { sendDownload } from '../http/send-download';
import { textContent } from '../openapi/content';
import { TAGS } from '../openapi/tags';

@Controller('api/v1')
@ApiTags(TAGS.submissions)
export class ExportController {
  constructor(private readonly exports: ExportService) {}

  @Get('forms/:id/submissions.csv')
  @Access('read')
  @Records('responses.exported')
  @ApiOperation({ summary: 'Export responses as CSV' })
  @ApiOkResponse({ description: 'The file, streamed.', content: textContent('text/csv') })
  async csv(
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Query({ schema: csvExportQuerySchema }) query: CsvExportQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await sendDownload(reply, await this.exports.csv(workspaceId, formId, query));
  }

  @Get('forms/:id/submissions.zip')
  @Access('read')
  @Records('responses.exported')
  @ApiOperation({
    summary: 'Export responses with their files',
    description:
      'A ZIP file that holds the CSV export as `responses.csv`, and each file as `files/{response id}/{field key}/{name}`.',
  })
  @ApiOkResponse({ description: 'The file, streamed.', content: textContent('application/zip') })
  async zip(
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Query({ schema: csvExportQuerySchema }) query: CsvExportQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await sendDownload(reply, await this.exports.zip(workspaceId, formId, query));
  }

  @Get('forms/:id/submissions.xlsx')
  @Access('read')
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
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Query({ schema: exportQuerySchema }) query: ExportQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await sendDownload(reply, await this.exports.xlsx(workspaceId, formId, query));
  }
}
