import { Module } from '@nestjs/common';
import { DestinationsModule } from '@waybill/destinations';
import { FilesModule } from '@waybill/files';
import { FormsModule } from '@waybill/forms';
import { AbandonedResponses } from './abandoned/abandoned-responses';
import { ActivityService } from './activity/activity.service';
import { DeliveryHistory } from './activity/delivery-history';
import { DestinationCopies } from './copying/destination-copies';
import { DestinationAudit } from './destinations/destination-audit';
import { DestinationsService } from './destinations/destinations.service';
import { HistoryMasks } from './destinations/history-masks';
import { Previews } from './destinations/previews';
import { WebhooksService } from './destinations/webhooks.service';
import { ClaimMemory } from './engine/claim-memory';
import { Engine } from './engine/engine';
import { PayloadLoader } from './engine/payload-loader';
import { ProgressStore } from './engine/progress-store';
import { Screening } from './engine/screening';
import { Sender } from './engine/sender';
import { RoundRunner } from './engine/round-runner';
import { Sweep } from './engine/sweep';
import { Workers } from './engine/workers';
import { Metrics } from './metrics/metrics';
import { Targets } from './outbox/arrivals';
import { Payloads } from './outbox/payloads';
import { FormStates } from './pushing/form-states';
import { Pulls } from './pushing/pulls.service';
import { PushLeases } from './pushing/push-leases';
import { Pushes } from './pushing/pushes.service';
import { RecordsModule } from './records/records.module';
import { BulkActions } from './recovery/bulk-actions';
import { Recoveries } from './recovery/recoveries';
import { RecoveryPacer } from './recovery/recovery-pacer';
import { BacklogRepairs } from './repair/backlog-repairs';
import { ConnectionRetry } from './repair/connection-retry';
import { Holds } from './repair/holds';
import { PastResponses } from './repair/past-responses';
import { RepairLimits } from './repair/repair-limits';
import { RepairService } from './repair/repair.service';
import { ResendService } from './repair/resend.service';
import { TestSender } from './repair/test-sender';
import { CatchUp } from './retention/catch-up';
import { Copies } from './retention/copies';
import { Retention } from './retention/retention';
import { Origins } from './activity/groups/origins';
import { Charts } from './activity/workspace/charts';
import { FormLabels } from './activity/workspace/form-labels';
import { Overviews } from './activity/workspace/overviews';
import { WorkspaceActivity } from './activity/workspace/workspace-activity.service';
import { TroubleGroups } from './activity/groups/trouble-groups';

const services = [
  AbandonedResponses,
  ActivityService,
  BacklogRepairs,
  BulkActions,
  CatchUp,
  ConnectionRetry,
  Copies,
  DeliveryHistory,
  DestinationCopies,
  DestinationAudit,
  DestinationsService,
  Engine,
  HistoryMasks,
  Metrics,
  Payloads,
  Recoveries,
  RecoveryPacer,
  Previews,
  Pulls,
  Pushes,
  RepairService,
  ResendService,
  Retention,
  Sweep,
  TestSender,
  TroubleGroups,
  WebhooksService,
  Workers,
  WorkspaceActivity,
];

@Module({
  imports: [DestinationsModule, FilesModule, FormsModule, RecordsModule],
  providers: [
    ...services,
    Charts,
    ClaimMemory,
    FormLabels,
    FormStates,
    Holds,
    Origins,
    Overviews,
    PayloadLoader,
    PastResponses,
    ProgressStore,
    PushLeases,
    RepairLimits,
    Screening,
    Sender,
    RoundRunner,
    Targets,
  ],
  exports: [...services, DestinationsModule, FilesModule, FormsModule],
})
export class DeliveryModule {}
