import { Injectable } from '@nestjs/common';
import { type Actor } from '@waybill/audit';
import { Refusal, sampleBookingChange, type QueuedTest, type SendTestQuery } from '@waybill/contracts';
import { Database, newId } from '@waybill/database';
import { SAMPLE_RESPONDENT, sampleAnswers, sampleVisit, scoreAnswers } from '@waybill/domain';
import { findForm, FormVersions } from '@waybill/forms';
import { DestinationAudit } from '../destinations/destination-audit';
import { Dispatcher } from '../dispatch/dispatcher';
import { SYNCING_KINDS } from '../outbox/booking-changes';
import { queueDeliveries } from '../outbox/queue-deliveries';
import { insertRevisions } from '../outbox/revisions';
import { findDestination } from '../ownership';
import { Holds } from './holds';
import { RepairLimits, requireEnabled } from './repair-limits';

/** "Send test": sample answers that take the same way through the outbox as real ones. */
@Injectable()
export class TestSender {
  constructor(
    private readonly database: Database,
    private readonly dispatcher: Dispatcher,
    private readonly versions: FormVersions,
    private readonly holds: Holds,
    private readonly limits: RepairLimits,
    private readonly audit: DestinationAudit,
  ) {}

  async send(actor: Actor, destinationId: string, asked: SendTestQuery = {}): Promise<QueuedTest> {
    const { workspaceId } = actor;
    const destination = await findDestination(this.database, workspaceId, destinationId);
    requireEnabled(destination);
    const { triggers, kind } = destination;
    if (asked.event === 'abandoned' && !triggers.includes(asked.event))
      throw Refusal.invalidField('event', 'This destination does not take abandoned responses.');
    if (asked.event === 'booking' && (!triggers.includes(asked.event) || SYNCING_KINDS.includes(kind)))
      throw Refusal.invalidField('event', 'This destination is not told of bookings.');
    await this.limits.tests.take(destinationId);
    const form = await findForm(this.database, workspaceId, destination.formId);
    const definition = await this.versions.definition(this.database, form.id, form.version);
    const answers = sampleAnswers(definition);
    const { score, outcome } = scoreAnswers(definition, answers);
    const respondent = form.requireIdentity ? SAMPLE_RESPONDENT : undefined;
    const revisionId = newId();

    const [deliveryId = ''] = await this.database.transaction(async (tx) => {
      const event =
        asked.event ??
        (['complete', 'abandoned', 'partial'] as const).find((each) => triggers.includes(each)) ??
        'booking';
      const phase = event === 'booking' ? 'complete' : event === 'abandoned' ? 'partial' : event;
      const booking = event === 'booking' ? sampleBookingChange(Date.now()) : undefined;
      const ofForm = { formId: form.id, formVersion: form.version ?? null, formName: form.name };
      const sample = { answers, utm: {}, respondent, ...sampleVisit(definition), score, outcome };
      await insertRevisions(tx, [{ revisionId, submissionId: null, ...ofForm, phase, ...sample }]);
      await this.audit.record(tx, actor, 'destination.tested', destination);
      return queueDeliveries(tx, [
        { destinationId, submissionId: null, revisionId, event: 'test', resend: 0, booking },
      ]);
    });
    this.dispatcher.wake(destinationId);
    return this.holds.addTo({ deliveryId }, [destinationId]);
  }
}
