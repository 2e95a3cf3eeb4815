import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Engine, Workers } from '@waybill/delivery';
import { SECOND } from '@waybill/domain';
import { log, Settings } from '@waybill/settings';
import { AlertChores } from './alert-chores';
import { ChoreRunner } from './chore-runner';
import { DatabaseChores } from './database-chores';
import { DeliveryChores } from './delivery-chores';
import { InsightChores } from './insight-chores';
import { RespondentChores } from './respondent-chores';
import { RetentionChores } from './retention-chores';
import { SearchChores } from './search-chores';

/** Starts and stops the engine and the chores, in the order that they need. */
@Injectable()
export class WorkerLifecycle implements OnApplicationBootstrap, OnModuleDestroy {
  constructor(
    private readonly settings: Settings,
    private readonly engine: Engine,
    private readonly workers: Workers,
    private readonly runner: ChoreRunner,
    private readonly deliveryChores: DeliveryChores,
    private readonly alertChores: AlertChores,
    private readonly databaseChores: DatabaseChores,
    private readonly insightChores: InsightChores,
    private readonly respondentChores: RespondentChores,
    private readonly retentionChores: RetentionChores,
    private readonly searchChores: SearchChores,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.engine.start();
    await this.workers.reportIn();
    this.runner.start([
      this.deliveryChores,
      this.alertChores,
      this.databaseChores,
      this.insightChores,
      this.respondentChores,
      this.retentionChores,
      this.searchChores,
    ]);
  }

  /**
   * The engine stops first: attempts that are finishing still need their leases renewed. The scheduler keeps its
   * timers until `beforeApplicationShutdown`, which comes later.
   */
  async onModuleDestroy(): Promise<void> {
    await this.engine.stop(this.settings.shutdownSeconds * SECOND);
    await this.runner.stop();
    await this.workers.leave().catch((error: unknown) => log.warn({ err: error }, 'could not sign off'));
  }
}
