import { findPrograms, suitesLeftOut } from '../testing/src/programs.js';
import { buildWhatIsMissing, run } from './workspace.js';

const programs = findPrograms();
const leftOut = suitesLeftOut(programs);

if (process.env.CI === 'true' && leftOut) {
  console.error(`With CI=true no suite may be left out. Missing:\n${leftOut}`);
  process.exit(1);
}

buildWhatIsMissing();
run('vitest', 'run');
if (programs.chromium) run('playwright', 'test');

console.log(leftOut ? `\nPassed, but left out:\n${leftOut}` : '\nEvery suite ran and passed.');
