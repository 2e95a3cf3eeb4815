import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import {
  BacklogRepairs,
  CatchUp,
  Engine,
  HEARTBEAT_MS,
  Recoveries,
  RecoveryPacer,
  Retention,
  Sweep,
  Workers,
} from '@waybill/delivery';
import { MINUTE, SECOND } from '@waybill/domain';
import { ChoreRunner } from './chore-runner';

@Injectable()
export class DeliveryChores {
  constructor(
    private readonly runner: ChoreRunner,
    private readonly engine: Engine,
    private readonly sweep: Sweep,
    private readonly workers: Workers,
    private readonly repairs: BacklogRepairs,
    private readonly recoveries: Recoveries,
    private readonly pacer: RecoveryPacer,
    private readonly catchUp: CatchUp,
    private readonly retention: Retention,
  ) {}

  @Interval(SECOND)
  findDueDeliveries(): void {
    this.runner.run('sweep', (signal) => this.engine.sweep(signal));
  }

  @Interval(HEARTBEAT_MS)
  renewLeases(): void {
    this.runner.run('leases', () => this.engine.renewLeases());
  }

  @Interval(HEARTBEAT_MS)
  sendHeartbeat(): void {
    this.runner.run('heartbeat', async () => {
      if (this.sweep.health === 'up') await this.workers.reportIn();
    });
  }

  @Interval(SECOND)
  continueRepairs(): void {
    this.runner.run('repairs', (signal) => this.repairs.carryOn(signal));
  }

  @Interval(SECOND)
  continueRecoveries(): void {
    this.runner.run('recoveries', (signal) => this.recoveries.carryOn(signal));
  }

  @Interval(SECOND)
  releaseParkedDeliveries(): void {
    this.runner.run('recovery-pace', (signal) => this.pacer.run(signal));
  }

  @Interval(10 * MINUTE)
  finishCatchUps(): void {
    this.runner.run('catch-up', (signal) => this.catchUp.finishAll(signal));
  }

  @Interval(10 * MINUTE)
  purgeOldDeliveries(): void {
    this.runner.run('retention', (signal) => this.retention.purge(signal));
  }
}
