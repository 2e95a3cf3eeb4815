export { AbandonedResponses } from './abandoned/abandoned-responses';
export { noteActivity, stopClocks } from './abandoned/clocks';
export { ActivityService } from './activity/activity.service';
export { DeliveryHistory } from './activity/delivery-history';
export { healthOfForms } from './activity/backlog';
export { formsNotSendingMail, mailOfWorkers } from './activity/mail-facts';
export { whyNotQueued } from './activity/not-queued';
export { deliveredComplete, reachesTeam } from './activity/reached-destinations';
export { deliveriesOfResponse, holdingOtherAnswers } from './activity/response-deliveries';
export {
  deliveriesOf,
  deliveryPrefilter,
  destinationStatuses,
  FILTERED_STATES,
  submissionsInState,
} from './activity/response-states';
export { DestinationCopies } from './copying/destination-copies';
export { DeliveryModule } from './delivery.module';
export { DestinationsService } from './destinations/destinations.service';
export { HistoryMasks } from './destinations/history-masks';
export { Previews } from './destinations/previews';
export { WebhooksService } from './destinations/webhooks.service';
export { DispatchModule } from './dispatch/dispatch.module';
export { Dispatcher } from './dispatch/dispatcher';
export { Engine } from './engine/engine';
export { Sender } from './engine/sender';
export { RoundRunner } from './engine/round-runner';
export { Sweep } from './engine/sweep';
export { HEARTBEAT_MS, Workers } from './engine/workers';
export { formBehind } from './form-behind';
export { Metrics } from './metrics/metrics';
export { readQueueGauges } from './metrics/queue-gauges';
export { bookingEntries, currentBookings } from './outbox/bookings';
export { eraseDeliveries, eraseSomeAttempts, lockSendersOf } from './outbox/erase';
export { Payloads } from './outbox/payloads';
export { queueBookingChange, queueMissedBookings } from './outbox/queue-bookings';
export { queueSubmissions } from './outbox/queue-submissions';
export {
  deleteSomeEarlierRevisions,
  deleteTestRevisions,
  insertRevisions,
  pruneRevisions,
  revisionBytes,
  type NewRevision,
} from './outbox/revisions';
export type { Routable } from './outbox/routing';
export { destinationsOf } from './ownership';
export { BulkActions } from './recovery/bulk-actions';
export { Recoveries } from './recovery/recoveries';
export { RecoveryPacer } from './recovery/recovery-pacer';
export { BacklogRepairs } from './repair/backlog-repairs';
export { ConnectionRetry } from './repair/connection-retry';
export { RepairService } from './repair/repair.service';
export { ResendService } from './repair/resend.service';
export { TestSender } from './repair/test-sender';
export { CatchUp } from './retention/catch-up';
export { Copies, type CopiesFound } from './retention/copies';
export { WHAT_IS_OWED } from './retention/owed';
export { dismissSomePurgedFailures } from './retention/purged-failures';
export { Retention } from './retention/retention';
export { backlogEndings, type BacklogEnding, type PastBacklog } from './trouble/backlog-endings';
export { findTroubles, type Trouble } from './trouble/find-troubles';
export { troubleCandidates, type CandidateKind } from './trouble/trouble-candidates';
export { troubleFacts } from './trouble/trouble-facts';
export { WorkspaceActivity } from './activity/workspace/workspace-activity.service';
export { inPages, TroubleGroups } from './activity/groups/trouble-groups';
export { managedFromCode } from './pushing/form-state';
export { Pulls } from './pushing/pulls.service';
export { Pushes } from './pushing/pushes.service';
export { OUTLINERS, pauseLostDestinations, type LostDestination } from './restoring/lost-destinations';
