import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { FormHistory } from '../responses/form-history';
import { CommonTerms } from './common-terms';
import { SearchIndexer } from './search-indexer';

/** The part of search that a worker needs. */
@Module({
  imports: [DeliveryModule],
  providers: [CommonTerms, FormHistory, SearchIndexer],
  exports: [SearchIndexer],
})
export class SearchIndexModule {}
