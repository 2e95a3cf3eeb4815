import { record, type Actor, type Details } from '@waybill/audit';
import type { AuditAction } from '@waybill/contracts';
import type { DestinationRecord, Queries } from '@waybill/database';
import type { DestinationKinds } from '@waybill/destinations';
import { DestinationAudit } from './destination-audit';

/** For many entries about one form. A label takes the configs of all its destinations, so they are read only once. */
export class FormDestinationsAudit extends DestinationAudit {
  private describe?: ReturnType<DestinationKinds['describeAll']>;

  constructor(
    private readonly labels: DestinationKinds,
    private readonly all: DestinationRecord[],
  ) {
    super(labels);
  }

  override record(
    tx: Queries,
    actor: Actor,
    action: AuditAction,
    { id, formId }: Pick<DestinationRecord, 'id' | 'formId'>,
    details?: Details,
  ): Promise<void> {
    this.describe ??= this.labels.describeAll(this.all);
    return record(tx, actor, action, { formId, target: { id, name: this.describe(id).label }, details });
  }
}
