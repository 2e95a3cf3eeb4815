import { setTimeout as sleep } from 'node:timers/promises';
import type { Activity, DestinationCard } from '@waybill/contracts';
import type { AdminClient } from '@waybill/testing';
import type { Target } from './targets';
import type { FormView } from './view';

const ARRIVALS_SHOWN = 20;

/** A form in Waybill, with the far end of each of its destinations. */
export class SampleForm {
  /** By destination id. */
  readonly targets = new Map<string, Target>();
  private sent = 0;

  private constructor(
    private readonly admin: AdminClient,
    readonly id: string,
    private readonly name: string,
    private readonly response: (n: number) => object,
  ) {}

  static async create(
    admin: AdminClient,
    definition: { name: string },
    response: (n: number) => object,
  ): Promise<SampleForm> {
    return new SampleForm(admin, await admin.createForm(definition), definition.name, response);
  }

  async addDestination(target: Target, settings: object): Promise<Target> {
    const { id } = await this.admin.post<{ id: string }>(`/forms/${this.id}/destinations`, settings);
    this.targets.set(id, target);
    return target;
  }

  /** Through the public route, as a respondent would. */
  async submitSamples(count = 1): Promise<void> {
    for (let left = count; left > 0; left--) await this.admin.submit(this.id, this.response(this.sent++));
  }

  async untilDelivered(): Promise<void> {
    while ((await this.cards()).some(({ waitingCount }) => waitingCount > 0)) await sleep(100);
  }

  async view(): Promise<FormView> {
    const targets = (await this.cards()).flatMap((card) => {
      const target = this.targets.get(card.id);
      if (!target) return [];
      const arrivals = target.arrivals();
      return {
        card,
        noun: target.noun,
        arrivedCount: arrivals.length,
        arrivals: arrivals.slice(-ARRIVALS_SHOWN).reverse(),
        broken: target.isBroken(),
        fault: target.mend ? ('outage' as const) : ('revocation' as const),
      };
    });
    return { id: this.id, name: this.name, targets };
  }

  private async cards(): Promise<DestinationCard[]> {
    const { status, body } = await this.admin.request<Activity>('GET', `/forms/${this.id}/activity`);
    // The visitor is the owner, and may have deleted the form.
    if (status === 404) return [];
    if (status !== 200) throw new Error(`Waybill answered ${status}: ${JSON.stringify(body)}`);
    return body.destinations;
  }
}
