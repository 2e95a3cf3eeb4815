import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { Erasure } from '../responses/erasure';
import { FormHistory } from '../responses/form-history';
import { PersonErasure } from './person-erasure';
import { PersonExport } from './person-export';
import { PersonSearch } from './person-search';

const services = [PersonErasure, PersonExport, PersonSearch];

@Module({ imports: [DeliveryModule], providers: [...services, Erasure, FormHistory], exports: services })
export class PeopleModule {}
