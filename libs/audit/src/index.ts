export { AuditLog } from './audit-log';
export { changesBetween, type Details } from './details';
export { OPERATOR, record, recordForAccount, type Actor, type Subject } from './record';
export { recordEach } from './record-each';
