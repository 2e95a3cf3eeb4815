export { AlertSweep } from './alert-sweep';
export { AlertTests } from './alert-tests';
export { AlertingModule } from './alerting.module';
export { AlertsService } from './alerts.service';
export { AllClear } from './all-clear';
export { AlertSender } from './sending/alert-sender';
export { SecondRoutes } from './sending/second-routes';
