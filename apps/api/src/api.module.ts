import { Module } from '@nestjs/common';
import { AccountsApiModule } from './accounts/accounts-api.module';
import { AlertsApiModule } from './alerts/alerts-api.module';
import { AuditApiModule } from './audit/audit-api.module';
import { BookingsApiModule } from './bookings/bookings-api.module';
import { ConnectionsApiModule } from './connections/connections-api.module';
import { DeliveryApiModule } from './delivery/delivery-api.module';
import { FilesApiModule } from './files/files-api.module';
import { FormsApiModule } from './forms/forms-api.module';
import { InsightsApiModule } from './insights/insights-api.module';
import { PublicApiModule } from './public/public-api.module';
import { SubmissionsApiModule } from './submissions/submissions-api.module';

@Module({
  imports: [
    AccountsApiModule,
    AlertsApiModule,
    AuditApiModule,
    BookingsApiModule,
    ConnectionsApiModule,
    DeliveryApiModule,
    FilesApiModule,
    FormsApiModule,
    InsightsApiModule,
    PublicApiModule,
    SubmissionsApiModule,
  ],
})
export class ApiModule {}
