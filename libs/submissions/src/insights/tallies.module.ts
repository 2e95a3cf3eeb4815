import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { ResponseEntries } from './response-entries';
import { Tallier } from './tallier';

/** The part of insights that a worker needs too. */
@Module({ imports: [DeliveryModule], providers: [ResponseEntries, Tallier], exports: [Tallier] })
export class TalliesModule {}
