import {
  isFrameOrigin,
  phrase,
  SCHEDULERS,
  type BookingStatus,
  type FormDefinition,
  type Phrase,
  type Scheduler,
} from '@waybill/domain';
import { h } from '../view/dom';
import { EMBEDS, type Claim } from './embeds';

const PHRASES: Record<BookingStatus, Phrase> = {
  pending: 'bookingPending',
  booked: 'booked',
  cancelled: 'chooseTime',
};

/** `finished` once nothing is left to do in the frame. */
export type ReportBooking = (claim: Claim, finished: boolean) => void;

/** Stands in for the frame in a preview, which makes no request. */
export function schedulerPlaceholder(form: FormDefinition, { provider, url }: Scheduler): HTMLElement {
  return h(
    'div',
    { class: 'scheduler', part: 'scheduler' },
    h('p', { role: 'status' }, phrase(form, 'chooseTime')),
    h('p', { class: 'placeholder' }, h('strong', {}, SCHEDULERS[provider].title), url),
  );
}

/** The scheduler's frame. It listens to that frame alone, and reports each booking. */
export class SchedulerView {
  readonly element: HTMLElement;
  /** The id of the booking that stands, as far as the frame has said. */
  standing: string | undefined;
  private readonly frame: HTMLIFrameElement;
  private readonly status: HTMLElement;
  private readonly elsewhere: HTMLElement;
  private readonly link: URL;

  constructor(
    private readonly form: FormDefinition,
    private readonly scheduler: Scheduler,
    private readonly report: ReportBooking,
  ) {
    const { provider, url } = scheduler;
    this.link = new URL(url);
    this.status = h('p', { role: 'status' }, phrase(form, 'chooseTime'));
    this.frame = h('iframe', {
      title: SCHEDULERS[provider].title,
      src: EMBEDS[provider].address(this.link),
      allow: 'payment',
    });
    // For a page whose policy, or a browser whose blocker, keeps the frame out.
    this.elsewhere = h(
      'a',
      { class: 'quiet', href: url, target: '_blank', rel: 'noopener' },
      phrase(form, 'openCalendar'),
    );
    this.element = h(
      'div',
      { class: 'scheduler', part: 'scheduler' },
      this.status,
      this.frame,
      this.elsewhere,
    );
    addEventListener('message', this.hear);
  }

  /** A report that is under way carries on: the meeting exists whatever the form shows next. */
  stop(): void {
    removeEventListener('message', this.hear);
  }

  private readonly hear = ({ source, origin, data }: MessageEvent): void => {
    const framed = this.frame.contentWindow;
    if (!framed || source !== framed || !isFrameOrigin(this.link, origin)) return;
    const { claim, unfinished, height, reply } = EMBEDS[this.scheduler.provider].hear(data, this.standing);
    if (reply) framed.postMessage(reply, origin);
    if (height) this.frame.style.height = `${height}px`;
    if (!claim) return;

    const { id, status = 'booked' } = claim;
    this.standing = status === 'cancelled' ? undefined : id;
    this.status.textContent = phrase(this.form, PHRASES[status]);
    this.elsewhere.hidden = this.standing !== undefined;
    this.report(claim, status !== 'cancelled' && !unfinished);
  };
}
