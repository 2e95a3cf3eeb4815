import { Injectable } from '@nestjs/common';
import { type Actor } from '@waybill/audit';
import { Database, Upkeep } from '@waybill/database';
import { deleteTestRevisions, destinationsOf, DestinationsService } from '@waybill/delivery';
import { FormsService } from '@waybill/forms';
import { deleteSomeTallies } from '../insights/store-tallies';
import { Erasure } from './erasure';

/** Deletes a form with its destinations and responses. */
@Injectable()
export class FormErasure {
  constructor(
    private readonly database: Database,
    private readonly forms: FormsService,
    private readonly destinations: DestinationsService,
    private readonly erasure: Erasure,
    private readonly upkeep: Upkeep,
  ) {}

  /** In batches, with the form closed meanwhile; if we stop half-way, it is still there to be deleted again. */
  async erase(actor: Actor, formId: string): Promise<void> {
    await this.forms.closeForRemoval(actor, formId);
    for (const { id } of await destinationsOf(this.database, formId)) await this.destinations.erase(id);
    await this.erasure.eraseAllOf(formId);
    await deleteTestRevisions(this.database, formId);
    await this.upkeep.repeat((tx) => deleteSomeTallies(tx, formId));
    await this.forms.remove(formId);
  }
}
