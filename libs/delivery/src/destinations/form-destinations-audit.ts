import type { DestinationRecord } from '@waybill/database';
import type { DestinationKinds } from '@waybill/destinations';
import { DestinationAudit } from './destination-audit';

/** For many entries about one form. A label takes the configs of all its destinations, so they are read only once. */
export class FormDestinationsAudit extends DestinationAudit {
  private describe?: ReturnType<DestinationKinds['describeAll']>;

  constructor(
    kinds: DestinationKinds,
    private readonly all: DestinationRecord[],
  ) {
    super(kinds);
  }

  protected override describeIn() {
    return Promise.resolve((this.describe ??= this.kinds.describeAll(this.all)));
  }
}
