export { readEnvironment } from './environment';
export type { S3Settings } from './file-storage';
export { parseJsonFile, UnreadableFile } from './json-file';
export { log } from './log';
export { Settings } from './settings';
export type { OutboundProxySettings } from './outbound-proxy';
export type { SingleSignOnSettings } from './single-sign-on';
export { StartupError } from './startup-error';
