import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { IdentityModule } from '../identity';
import { IntakeModule } from '../intake';
import { LinkMailer } from './link-mailer';
import { LinkOpenings } from './link-openings';
import { LinkRequests } from './link-requests';

@Module({
  imports: [DeliveryModule, IdentityModule, IntakeModule],
  providers: [LinkMailer, LinkOpenings, LinkRequests],
  exports: [LinkMailer, LinkOpenings, LinkRequests],
})
export class LaterModule {}
