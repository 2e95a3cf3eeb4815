export { parseAnswer } from '@waybill/domain';
