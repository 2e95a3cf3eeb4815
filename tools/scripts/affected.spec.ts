import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';

const BROWSER_TASKS = ['admin', 'widget'].flatMap((app) =>
  ['build', 'test', 'lint', 'typecheck'].map((target) => `${app}:${target}`),
);
const SERVER_TASKS = ['cli:build', 'api:test', 'worker:test', 'delivery:test', 'api:typecheck'];

/** For a changed file: tasks that must run again, and tasks that must not. */
const CHANGES = {
  'libs/delivery/src/index.ts': {
    reached: [...SERVER_TASKS, 'e2e:e2e'],
    spared: [...BROWSER_TASKS, 'domain:test'],
  },
  // The admin's tests use the test servers, which must not bring the server's libraries with them.
  'libs/runtime/src/index.ts': { reached: SERVER_TASKS, spared: [...BROWSER_TASKS, 'api-client:test'] },
  // Two libraries are tested on data that the built server makes.
  'apps/api/src/index.ts': {
    reached: ['cli:build', 'alerting:test', 'submissions:test'],
    spared: [...BROWSER_TASKS, 'delivery:test', 'worker:test'],
  },
  'apps/admin/src/App.vue': {
    reached: ['admin:build', 'admin:typecheck', 'demo:typecheck', 'e2e:e2e'],
    spared: [...SERVER_TASKS, 'widget:build'],
  },
  'libs/domain/src/index.ts': {
    reached: [...BROWSER_TASKS, ...SERVER_TASKS],
    spared: ['reference:build', 'settings:test'],
  },
  'package-lock.json': { reached: [...BROWSER_TASKS, ...SERVER_TASKS], spared: [] },
  'docs/openapi.json': {
    reached: ['reference:build', 'admin:typecheck', 'openapi:test', 'e2e:e2e'],
    spared: ['widget:build', 'cli:build'],
  },
  'tools/testing/src/global-setup.ts': {
    reached: ['api:test', 'settings:test', 'e2e:e2e'],
    spared: ['domain:test', 'admin:build', 'cli:build'],
  },
  'tools/testing/src/seed-properties.ts': {
    reached: ['domain:test', 'delivery:test'],
    spared: ['domain:lint'],
  },
  'examples/receivers/node/receiver.mjs': { reached: ['e2e:e2e', 'workspace:lint'], spared: SERVER_TASKS },
};

const oneSpecOfEachProject = ['apps', 'libs', 'tools']
  .flatMap((group) => readdirSync(group).map((name) => `${group}/${name}/src`))
  .filter(existsSync)
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith('.spec.ts'))
      .slice(0, 1)
      .map((file) => `${folder}/${file}`),
  );

let affected;
const reads = (task, changed) =>
  affected[task].some(({ file, producer }) => (producer ? reads(producer, changed) : file === changed));
const tasksReading = (changed) => Object.keys(affected).filter((task) => reads(task, changed));

// Nx takes seconds to start, so it is asked once, and says which file reached which task.
beforeAll(() => {
  const files = [...Object.keys(CHANGES), ...oneSpecOfEachProject];
  const args = [
    'show',
    'projects',
    '--affected',
    `--files=${files}`,
    '--withTarget=generate,build,test,lint,typecheck,e2e',
    '--explain=stdout',
  ];
  ({ affected } = JSON.parse(execFileSync('npx', ['nx', ...args], { encoding: 'utf8' })));
});

it.for(Object.entries(CHANGES))(
  'a change in %s reaches the tasks that read it, and spares others',
  ([file, { reached, spared }]) => {
    const tasks = tasksReading(file);
    expect(tasks).toEqual(expect.arrayContaining(reached));
    expect(tasks.filter((task) => spared.includes(task))).toEqual([]);
  },
);

it("a change in a spec runs its own project's tests and lint, and nothing else", () => {
  expect(oneSpecOfEachProject).not.toEqual([]);
  for (const file of oneSpecOfEachProject) {
    const project = file.split('/')[1];
    expect(tasksReading(file).sort()).toEqual([`${project}:lint`, `${project}:test`]);
  }
});
