import { Global, Module } from '@nestjs/common';
import { ConnectionUses, DeliveryRecords } from '@waybill/destinations';
import { StoredConnectionUses } from './stored-connection-uses';
import { StoredDeliveryRecords } from './stored-delivery-records';

/** Answers what the destinations library asks about deliveries. It is global because that library cannot import it. */
@Global()
@Module({
  providers: [
    { provide: ConnectionUses, useClass: StoredConnectionUses },
    { provide: DeliveryRecords, useClass: StoredDeliveryRecords },
  ],
  exports: [ConnectionUses, DeliveryRecords],
})
export class RecordsModule {}
