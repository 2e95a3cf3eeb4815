// Nx adds this output to the inputs of a test, so that installing or upgrading a program runs its suites again.
import { statSync } from 'node:fs';
import { findPrograms } from '../testing/src/programs.js';

for (const [name, path] of Object.entries(findPrograms())) {
  const file = path ? statSync(path, { throwIfNoEntry: false }) : undefined;
  console.log(name, path, file?.size, file?.mtimeMs);
}
