import { Controller, Get, Query, Res } from '@nestjs/common';
import {
  csvExportQuerySchema,
  exportQuerySchema,
  type CsvExportQuery,
  type ExportQuery,
} from '@waybill/contracts';
import { log } from '@waybill/settings';
import { ExportService, type ExportFile } from '@waybill/submissions';
import type { FastifyReply } from 'fastify';
import { Access, WorkspaceId } from '../access/access';
import { Id } from '../http/id-param';

async function send(
  reply: FastifyReply,
  formId: string,
  { name, mediaType, stream }: ExportFile,
): Promise<void> {
  stream.once('error', (error) => {
    log.error({ err: error, formId }, 'export failed');
    // To a proxy that speaks HTTP/1.0, an orderly close would look like the end of the file.
    reply.raw.socket?.resetAndDestroy();
  });
  reply.type(mediaType).header('content-disposition', `attachment; filename="${name}"`);
  // Fastify would read the whole stream to answer a HEAD.
  await reply.send(reply.request.method === 'HEAD' ? undefined : stream);
}

@Controller('api/v1')
export class ExportController {
  constructor(private readonly exports: ExportService) {}

  /** Export responses as CSV */
  @Get('forms/:id/submissions.csv')
  @Access('read')
  async csv(
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Query({ schema: csvExportQuerySchema }) query: CsvExportQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await send(reply, formId, await this.exports.csv(workspaceId, formId, query));
  }

  /**
   * Export responses as an Excel workbook
   *
   * It has the CSV's columns, with text, numbers and dates as cells of those types. Text that is too long for a cell
   * is cut and says so, and rows past a sheet's last go on to a further sheet.
   */
  @Get('forms/:id/submissions.xlsx')
  @Access('read')
  async xlsx(
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Query({ schema: exportQuerySchema }) query: ExportQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await send(reply, formId, await this.exports.xlsx(workspaceId, formId, query));
  }
}
