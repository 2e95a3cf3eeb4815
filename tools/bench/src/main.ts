import { cpus } from 'node:os';
import { startPostgres, type Mode } from '@waybill/testing';
import { Argument, Command, Option } from 'commander';
import { TABLE_HEAD, tableRow } from './figures';
import { activity } from './scenarios/activity';
import { compare } from './scenarios/compare';
import { drain } from './scenarios/drain';
import { history } from './scenarios/history';
import { importing } from './scenarios/import';
import { intake } from './scenarios/intake';
import { large } from './scenarios/large';
import { latency } from './scenarios/latency';
import { idle, soak } from './scenarios/memory';
import { proof } from './scenarios/proof';
import { recovery } from './scenarios/recovery';
import { search } from './scenarios/search';
import { uploads } from './scenarios/uploads';
import { wide } from './scenarios/wide';
import { workers } from './scenarios/workers';

const SCENARIOS = {
  intake,
  drain,
  latency,
  history,
  search,
  workers,
  large,
  wide,
  activity,
  recovery,
  uploads,
  import: importing,
  proof,
  idle,
  soak,
};
const ALL_MODES: Mode[] = ['embedded', 'scaled'];

const command = new Command('npm run bench --')
  .description(
    'Measures the built product against baselines from the same run. Needs Linux and an idle machine.',
  )
  .addArgument(new Argument('[scenarios...]', 'by default, all').choices(Object.keys(SCENARIOS)))
  .addOption(new Option('--mode <mode>', 'by default, both').choices(ALL_MODES))
  .option(
    '--against <checkout>',
    'compare intake and drain with those of another built checkout, and run only the scenarios named',
  )
  .parse();
const { mode: only, against } = command.opts<{ mode?: Mode; against?: string }>();
const chosen = Object.entries(SCENARIOS)
  .filter(([name]) => (command.args.length === 0 && !against) || command.args.includes(name))
  .map(([, scenario]) => scenario);
if (against) chosen.push((mode: Mode) => compare(mode, against));

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const mode of only ? [only] : ALL_MODES) {
  const postgres = mode === 'scaled' ? await startPostgres({ durable: true }) : null;
  process.env.WAYBILL_TEST_POSTGRES = postgres?.url;
  console.log(`\n${mode}\n\n${TABLE_HEAD}`);
  try {
    for (const scenario of chosen)
      for await (const figure of await scenario(mode)) console.log(tableRow(figure));
  } finally {
    await postgres?.stop();
  }
}
