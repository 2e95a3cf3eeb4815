import { Controller, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { AuditLog } from '@waybill/audit';
import {
  auditEntrySchema,
  auditQuerySchema,
  pageSchema,
  type AuditEntry,
  type AuditQuery,
  type Page,
} from '@waybill/contracts';
import { Access, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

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
}
