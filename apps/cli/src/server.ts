// The build's second entry point. The tests run the built server in their own process through it.
import 'reflect-metadata';

export { PASSWORD_COST } from '@waybill/accounts';
export { log, Settings } from '@waybill/settings';
export { createServer } from './run-server';
