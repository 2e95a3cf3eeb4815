import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { FilesModule } from '@waybill/files';
import { BookingsModule } from '../bookings';
import { IdentityModule } from '../identity';
import { LinkOffers } from '../later/link-offers';
import { Attachments } from './attachments';
import { IntakeService } from './intake.service';
import { LiveForms } from './live-forms';
import { PublicForms } from './public-forms';
import { UploadService } from './upload.service';

@Module({
  imports: [BookingsModule, DeliveryModule, FilesModule, IdentityModule],
  providers: [Attachments, IntakeService, LinkOffers, LiveForms, PublicForms, UploadService],
  exports: [IntakeService, LinkOffers, LiveForms, PublicForms, UploadService],
})
export class IntakeModule {}
