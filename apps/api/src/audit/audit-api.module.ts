import { Module } from '@nestjs/common';
import { AuditLog } from '@waybill/audit';
import { AuditController } from './audit.controller';

@Module({ providers: [AuditLog], controllers: [AuditController] })
export class AuditApiModule {}
