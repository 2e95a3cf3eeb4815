import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { AlertSweep } from './alert-sweep';
import { AlertTests } from './alert-tests';
import { AlertsService } from './alerts.service';
import { AlertSender } from './sending/alert-sender';
import { Reports } from './sending/reports';
import { SecondRoutes } from './sending/second-routes';

const services = [AlertSender, AlertsService, AlertSweep, AlertTests, SecondRoutes];

@Module({ imports: [DeliveryModule], providers: [...services, Reports], exports: services })
export class AlertingModule {}
