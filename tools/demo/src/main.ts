import { join } from 'node:path';
import { Instance } from '@waybill/testing';
import { buildPage } from './build-page';
import { furnish } from './furnish';
import { startOutside } from './outside';
import { serveDemo } from './server';
import { furnishSingleSignOn } from './single-sign-on';

// Exiting is all the cleaning up there is: it ends Waybill and the servers, and removes the folder.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0));

console.log('Starting the demo…');
const outside = await startOutside();
const waybill = await Instance.prepare('embedded', outside.env);
process.on('exit', waybill.folder.remove);

const pageFolder = join(waybill.folder.path, 'page');
const [forms] = await Promise.all([
  waybill.startProcesses().then(() => furnish(waybill, outside)),
  buildPage(pageFolder),
]);
await furnishSingleSignOn(waybill, outside.identityProvider);
const address = await serveDemo({ waybill, mailbox: outside.mailbox, pageFolder, ...forms });
console.log(`\nThe demo is at ${address}\nCtrl-C ends it and deletes its data.`);

await waybill.api.exited;
console.error(`Waybill stopped:\n${waybill.output}`);
process.exit(1);
