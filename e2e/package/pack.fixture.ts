import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { version } from '../../package.json';
import { scratchFolder } from '@waybill/testing';

/** Packs both packages once for all the suites. */
export default function pack({ provide }) {
  const folder = scratchFolder();
  for (const source of ['.', './dist/sdk'])
    execFileSync('npm', ['pack', source, '--pack-destination', folder.path, '--loglevel=error'], {
      stdio: 'pipe',
    });
  provide('waybillTarball', join(folder.path, `waybill-${version}.tgz`));
  provide('sdkTarball', join(folder.path, `waybill-sdk-${version}.tgz`));
  return folder.remove;
}
