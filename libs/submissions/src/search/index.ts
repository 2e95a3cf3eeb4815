export { FormHistory } from '../responses/form-history';
export { CommonTerms } from './common-terms';
export { SearchIndexModule } from './search-index.module';
export { SearchIndexer } from './search-indexer';
export { WorkspaceSearch } from './workspace-search';
