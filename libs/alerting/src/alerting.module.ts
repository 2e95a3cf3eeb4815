import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { AlertSweep } from './alert-sweep';
import { AlertTests } from './alert-tests';
import { AlertsService } from './alerts.service';
import { AllClear } from './all-clear';
import { Causes } from './mail/causes';
import { MailOutbox } from './mail/mail-outbox';
import { AlertSender } from './sending/alert-sender';
import { Reports } from './sending/reports';
import { SecondRouteOutbox } from './sending/second-route-outbox';
import { SecondRoutes } from './sending/second-routes';

const services = [AlertSender, AlertsService, AlertSweep, AlertTests, AllClear, SecondRoutes];

@Module({
  imports: [DeliveryModule],
  providers: [...services, Causes, MailOutbox, Reports, SecondRouteOutbox],
  exports: services,
})
export class AlertingModule {}
