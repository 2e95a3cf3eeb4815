import { DESTINATIONS_A_PAGE } from '../../outbox/destinations-with';

/**
 * Readings whose cost grows with a workspace. Those who ask at once share one, and a large workspace's is kept for
 * a time in step with its size. So it takes about the same share of a process, however many people poll.
 */
export class SharedReadings<Reading extends { size: number }> {
  private readonly readings = new Map<string, Promise<Reading>>();

  constructor(private readonly keptMsADestination: number) {}

  get(key: string, read: () => Promise<Reading>): Promise<Reading> {
    const shared = this.readings.get(key);
    if (shared) return shared;
    const reading = read();
    this.readings.set(key, reading);
    const forget = () => this.readings.delete(key);
    void reading.then(({ size }) => {
      if (size > DESTINATIONS_A_PAGE) setTimeout(forget, size * this.keptMsADestination).unref();
      else forget();
    }, forget);
    return reading;
  }
}
