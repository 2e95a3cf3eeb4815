import { Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { AuditLog } from '@waybill/audit';
import { AuditController } from './audit.controller';
import { RouteDeclarations } from './route-declarations';

@Module({
  imports: [DiscoveryModule],
  providers: [AuditLog, RouteDeclarations],
  controllers: [AuditController],
})
export class AuditApiModule {}
