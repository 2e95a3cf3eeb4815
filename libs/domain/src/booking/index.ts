export * from './change';
export * from './ledger';
