import { check, runFaults } from '@waybill/faults';
import { MODES } from '@waybill/testing';
import { expect, it } from 'vitest';

const SUBMISSIONS = 600;

/** A run's proxies and receivers live in the test's process, so each mode has a file, and a process, to itself. */
export function itPassesAShortFaultRun(mode) {
  const canRun = process.platform === 'linux' && MODES.includes(mode);
  it.runIf(canRun)(`a short fault run passes every check, ${mode}`, { timeout: 600_000 }, async () => {
    const logFile = `test-results/faults-${mode}.log`;
    const evidence = await runFaults({ mode, seed: 1, submissions: SUBMISSIONS, logFile });

    expect(Object.entries(check(evidence)).filter(([, faults]) => faults.length > 0)).toEqual([]);
    expect(evidence.acknowledged).toBeGreaterThanOrEqual(SUBMISSIONS);
    expect(evidence.ledgers.filter(({ owed }) => owed.length === 0)).toEqual([]);
    expect(evidence.refusals).not.toEqual([]);
  });
}
