import { OTHER_CAMPAIGNS } from '@waybill/contracts';
import { MINUTE } from '@waybill/domain';
import { addTo, emptyTally, type Segment, type Tally } from './tally';

/** Every time zone's midnight falls on a quarter of an hour. */
const QUARTER = 15 * MINUTE;
/** Past these, a form's further campaigns count as one, and then nothing new is taken in. */
const MOST_NAMED_OF_FORM = 250;
const MOST_IN_ALL = 10_000;

export interface Visits extends Segment, Tally {
  at: number;
}

/** Sums of the visits that are not stored yet. */
export class VisitBuffer {
  private readonly forms = new Map<string, Map<string, Visits>>();
  private size = 0;

  get formIds(): string[] {
    return [...this.forms.keys()];
  }

  add(formId: string, visits: Segment & Partial<Tally> & { at: number }): void {
    const ofForm = this.forms.get(formId) ?? new Map<string, Visits>();
    const { language, device } = visits;
    const at = visits.at - (visits.at % QUARTER);
    const keyOf = (campaign: string) => `${at} ${language} ${device} ${campaign}`;
    const hasRoom = ofForm.has(keyOf(visits.campaign)) || ofForm.size < MOST_NAMED_OF_FORM;
    const campaign = hasRoom ? visits.campaign : OTHER_CAMPAIGNS;
    let sum = ofForm.get(keyOf(campaign));
    if (!sum) {
      if (this.size >= MOST_IN_ALL) return;
      sum = { at, campaign, language, device, ...emptyTally() };
      this.forms.set(formId, ofForm.set(keyOf(campaign), sum));
      this.size++;
    }
    addTo(sum, visits);
  }

  take(formId: string): Visits[] {
    const taken = [...(this.forms.get(formId)?.values() ?? [])];
    this.forms.delete(formId);
    this.size -= taken.length;
    return taken;
  }
}
