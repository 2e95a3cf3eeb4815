// The browser apps import only types from this folder.
export * from './activity';
export * from './alerts';
export { uploadedFileSchema } from './answers';
export * from './bookings';
export * from './common';
export * from './connections';
export * from './destinations';
export * from './forms';
export * from './health';
export * from './identity';
export * from './problems';
export * from './public';
export * from './recovery';
export * from './sign-in';
export * from './submissions';
export * from './team';
export * from './workspace-activity';
export * from './versions';
