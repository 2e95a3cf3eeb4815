import { email } from './email';
import { hubspot } from './hubspot';
import { notion } from './notion';
import { providerTarget } from './provider-target';
import { request } from './request';
import { sheets } from './sheets';
import { slack } from './slack';
import { webhook } from './webhook';

/** Every provider passes connections.spec.ts, kinds.spec.ts and the browser's reconnect.spec.ts through its driver. */
export const PROVIDER_DRIVERS = [notion, sheets, hubspot, slack];

export const KIND_DRIVERS = [
  email,
  webhook,
  request,
  ...PROVIDER_DRIVERS.map((driver) => ({
    kind: driver.kind,
    hasTargets: true,
    target: (product) => providerTarget(driver, product),
  })),
];

/** Starts each provider's simulator. `env` points a product at them all. */
export async function startSimulators() {
  const started = await Promise.all(PROVIDER_DRIVERS.map(({ Simulator }) => new Simulator().start()));
  return {
    of: (driver) => started[PROVIDER_DRIVERS.indexOf(driver)],
    env: Object.assign({}, ...started.map(({ env }) => env)),
    stop: () => Promise.all(started.map((simulator) => simulator.stop())),
  };
}
