// How each scheduler is framed, and what its frame says. The schedulers' own scripts are never loaded.
import type { BookingReportRequest } from '@waybill/contracts';
import { withParameters, type SchedulerName } from '@waybill/domain';

export type Claim = Omit<BookingReportRequest, 'token' | 'provider'>;

export interface SchedulerMessage {
  claim?: Claim;
  /** The respondent has more to do in the frame, such as paying. */
  unfinished?: boolean;
  /** The height of the frame's content, in pixels. */
  height?: number;
  reply?: object;
}

interface Embed {
  address(link: URL): string;
  /** `standing` is the id that the frame reported last. */
  hear(message: unknown, standing?: string): SchedulerMessage;
}

function at(value: unknown, path: string): unknown {
  return path.split('.').reduce((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], value);
}

function instant(value: unknown): string | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  // Null for an invalid date.
  return (new Date(value).toJSON() as string | null) ?? undefined;
}

const calendly: Embed = {
  // Without `embed_domain` it sends no messages.
  address: (link) => withParameters(link, { embed_domain: location.host, embed_type: 'Inline' }),
  hear(message) {
    const [event, uri] = [at(message, 'event'), at(message, 'payload.invitee.uri')];
    if (event === 'calendly.page_height')
      return { height: parseFloat(String(at(message, 'payload.height'))) };
    if (event !== 'calendly.event_scheduled' || typeof uri !== 'string') return {};
    return { claim: { id: uri.slice(uri.lastIndexOf('/') + 1) } };
  },
};

const calcom: Embed = {
  address(link) {
    const url = new URL(link);
    // As Cal.com's own script does, since its bare domain loses assets in Safari.
    if (url.host === 'cal.com') url.host = 'app.cal.com';
    url.pathname = url.pathname.replace(/(\/embed)?\/?$/, '/embed');
    return withParameters(url, { embed: 'waybill', embedType: 'inline' });
  },
  hear(message, standing) {
    if (at(message, 'originator') !== 'CAL') return {};
    const [type, id] = [at(message, 'type'), at(message, 'data.uid')];
    // Its page stays blank until it is answered.
    if (type === '__iframeReady') return { reply: { originator: 'CAL', method: 'parentKnowsIframeReady' } };
    if (type === '__dimensionChanged') return { height: Number(at(message, 'data.iframeHeight')) };
    if (type === 'bookingCancelled' && standing) return { claim: { id: standing, status: 'cancelled' } };
    const moved = type === 'rescheduleBookingSuccessfulV2';
    if ((!moved && type !== 'bookingSuccessfulV2') || typeof id !== 'string') return {};
    const unfinished = at(message, 'data.paymentRequired') === true;
    const pending = unfinished || at(message, 'data.status') === 'PENDING';
    return {
      unfinished,
      claim: {
        id,
        status: pending ? 'pending' : 'booked',
        startsAt: instant(at(message, 'data.startTime')),
        replaces: moved ? standing : undefined,
      },
    };
  },
};

const hubspot: Embed = {
  address: (link) => withParameters(link, { embed: 'true' }),
  hear(message) {
    if (at(message, 'meetingBookSucceeded') !== true) return {};
    const startsAt = instant(at(message, 'meetingsPayload.bookingResponse.event.dateTime'));
    // HubSpot gives no id, so a meeting is known by its time.
    return { claim: { id: startsAt ? `at-${Date.parse(startsAt)}` : 'meeting', startsAt } };
  },
};

export const EMBEDS: Record<SchedulerName, Embed> = { calendly, calcom, hubspot };
