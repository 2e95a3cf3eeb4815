import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import { AuditLog } from '@waybill/audit';
import {
  auditEntrySchema,
  auditExportQuerySchema,
  auditQuerySchema,
  auditSubjectsSchema,
  pageSchema,
  type AuditEntry,
  type AuditExportQuery,
  type AuditQuery,
  type AuditSubjects,
  type Page,
} from '@waybill/contracts';
import type { FastifyReply } from 'fastify';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { sendDownload } from '../http/send-download';
import { textContent } from '../openapi/content';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { auditFile } from './audit-file';

@Controller('api/v1')
@ApiTags(TAGS.audit)
@Access('members')
export class AuditController {
  constructor(private readonly log: AuditLog) {}

  @Get('audit')
  @Records('nothing')
  @ApiOperation({ summary: "List the audit log's entries, newest first" })
  @Reply(200, pageSchema(auditEntrySchema))
  list(
    @WorkspaceId() workspaceId: string,
    @Query({ schema: auditQuerySchema }) query: AuditQuery,
  ): Promise<Page<AuditEntry>> {
    return this.log.page(workspaceId, query);
  }

  @Get('audit/subjects')
  @Records('nothing')
  @ApiOperation({
    summary: 'List the people and forms that the audit log can be filtered by',
    description: 'Former members and the 500 most recently deleted forms are included, and marked as `gone`.',
  })
  @Reply(200, auditSubjectsSchema)
  subjects(@WorkspaceId() workspaceId: string): Promise<AuditSubjects> {
    return this.log.subjects(workspaceId);
  }

  @Get('audit.csv')
  @Records('audit.exported')
  @ApiOperation({ summary: 'Export the audit log as CSV' })
  @ApiOkResponse({ description: 'The file, streamed.', content: textContent('text/csv') })
  async export(
    @CurrentCaller() caller: Caller,
    @Query({ schema: auditExportQuerySchema }) { separator, ...filter }: AuditExportQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { batches, timeZone } = await this.log.scan(caller.workspaceId, filter);
    if (reply.request.method !== 'HEAD') await this.log.recordExport(caller, filter);
    await sendDownload(reply, auditFile(batches, timeZone, separator));
  }
}
