export { LaterModule } from './later.module';
export { LinkMailer } from './link-mailer';
export { LinkOpenings } from './link-openings';
export { purgeExpiredLinks } from './link-purge';
export { LinkRequests } from './link-requests';
