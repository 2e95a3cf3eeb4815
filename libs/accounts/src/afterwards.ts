import { setImmediate as afterReplying } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { log } from '@waybill/settings';

/** Work that must neither delay a reply nor fail it. A server that stops waits for it. */
@Injectable()
export class Afterwards implements OnModuleDestroy {
  private readonly underWay = new Set<Promise<unknown>>();

  run(what: string, work: () => Promise<unknown>): void {
    const running = afterReplying()
      .then(work)
      .catch((error: unknown) => log.error({ err: error }, `could not ${what}`))
      .finally(() => this.underWay.delete(running));
    this.underWay.add(running);
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.underWay);
  }
}
