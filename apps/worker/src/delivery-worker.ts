import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { BacklogRepairs, CatchUp, Engine, HEARTBEAT_MS, Retention, Sweep, Workers } from '@waybill/delivery';
import { MINUTE, SECOND } from '@waybill/domain';
import { RateLimits } from '@waybill/rate-limits';
import { log, Settings } from '@waybill/settings';
import { Chores } from './chores';

@Injectable()
export class DeliveryWorker implements OnApplicationBootstrap, OnModuleDestroy {
  constructor(
    private readonly settings: Settings,
    private readonly chores: Chores,
    private readonly engine: Engine,
    private readonly sweep: Sweep,
    private readonly workers: Workers,
    private readonly repairs: BacklogRepairs,
    private readonly catchUp: CatchUp,
    private readonly retention: Retention,
    private readonly limits: RateLimits,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.engine.start();
    await this.workers.reportIn();
    this.chores.every(SECOND, 'sweep', (signal) => this.engine.sweep(signal));
    this.chores.every(HEARTBEAT_MS, 'leases', () => this.engine.renewLeases());
    this.chores.every(HEARTBEAT_MS, 'heartbeat', async () => {
      if (this.sweep.health === 'up') await this.workers.reportIn();
    });
    this.chores.every(SECOND, 'repairs', (signal) => this.repairs.carryOn(signal));
    this.chores.every(10 * MINUTE, 'catch-up', (signal) => this.catchUp.finishAll(signal));
    this.chores.every(10 * MINUTE, 'retention', (signal) => this.retention.purge(signal));
    this.chores.every(10 * MINUTE, 'rate limits', () => this.limits.purge());
  }

  /** The engine stops first: attempts that are finishing still need their leases renewed. */
  async onModuleDestroy(): Promise<void> {
    await this.engine.stop(this.settings.shutdownSeconds * SECOND);
    await this.chores.stop();
    await this.workers.leave().catch((error: unknown) => log.warn({ err: error }, 'could not sign off'));
  }
}
