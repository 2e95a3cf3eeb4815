// Loaded into the product with `node --import`. It measures the processor time of each turn of the event loop, which
// unlike a request's latency does not depend on what else the machine is doing. SIGUSR2 prints the longest.
import { readFileSync } from 'node:fs';

const onProcessorMs = () => Number(readFileSync('/proc/thread-self/schedstat', 'latin1').split(' ')[0]) / 1e6;

let [last, longest] = [onProcessorMs(), 0];
setInterval(() => {
  const now = onProcessorMs();
  [last, longest] = [now, Math.max(longest, now - last)];
}, 2).unref();

process.on('SIGUSR2', () => {
  console.log(`longest stall ${longest} ms`);
  longest = 0;
});
