import { Module } from '@nestjs/common';
import { FilesModule } from '@waybill/files';
import { Erasure } from '../responses/erasure';
import { Expiry } from './expiry';
import { RetentionService } from './retention.service';

@Module({
  imports: [FilesModule],
  providers: [Erasure, Expiry, RetentionService],
  exports: [Expiry, RetentionService],
})
export class RetentionModule {}
