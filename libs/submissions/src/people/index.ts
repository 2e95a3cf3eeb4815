export { PeopleModule } from './people.module';
export { PersonErasure } from './person-erasure';
export { PersonExport } from './person-export';
export { PersonSearch } from './person-search';
