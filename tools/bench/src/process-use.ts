import { readFileSync } from 'node:fs';
import type { Child } from '@waybill/testing';

const TICKS_A_SECOND = 100;

export function residentMegabytes({ pid }: Child): number {
  return Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

export function cpuSeconds({ pid }: Child): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15);
  return (Number(user) + Number(system)) / TICKS_A_SECOND;
}

/** Samples the process's memory while `work` runs. */
export async function memoryDuring(watched: Child, work: () => Promise<unknown>): Promise<number[]> {
  const samples = [residentMegabytes(watched)];
  const timer = setInterval(() => samples.push(residentMegabytes(watched)), 50);
  await work().finally(() => clearInterval(timer));
  return samples;
}

function machineTicks(): { all: number; idle: number } {
  const ticks = readFileSync('/proc/stat', 'utf8').split(/\s+/).slice(1, 9).map(Number);
  return { all: ticks.reduce((sum, each) => sum + each), idle: (ticks[3] ?? 0) + (ticks[4] ?? 0) };
}

/** The returned function gives the percentage of all cores that has been busy since. */
export function watchMachine(): () => number {
  const before = machineTicks();
  return () => {
    const after = machineTicks();
    return 100 * (1 - (after.idle - before.idle) / (after.all - before.all));
  };
}
