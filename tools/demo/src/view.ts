import type { DestinationCard } from '@waybill/contracts';

/** Something that reached a destination, as its owner would see it there. */
export interface Arrival {
  title: string;
  facts: [label: string, value: string][];
}

/** One destination, seen from both ends. */
export interface TargetView {
  /** Waybill's own account of it. */
  card: DestinationCard;
  /** What it calls an arrival, such as "row". */
  noun: string;
  arrivedCount: number;
  /** The latest few, newest first. */
  arrivals: Arrival[];
  broken: boolean;
  /** What breaks it. A click undoes an outage; only its owner's consent undoes a revocation. */
  fault: 'outage' | 'revocation';
}

export interface FormView {
  id: string;
  name: string;
  targets: TargetView[];
}

/** The CRM behind the campaign forms, from its own side. */
export interface OutageView {
  forms: number;
  down: boolean;
  submitted: number;
  arrived: number;
  /** Requests with a key that it had already taken. */
  repeated: number;
  /** Since it last went down. */
  mostAtOnce: number;
}

export interface MailView {
  id: number;
  to: string;
  subject: string;
  receivedAt: number;
  html: string;
  /** For an alert, the id of the form that it is about. */
  alertFor: string | null;
}

/** `GET /state` */
export interface DemoState {
  waybillUrl: string;
  owner: { email: string; password: string };
  /** The form that the tour uses. It starts healthy. */
  lead: FormView;
  /** The form that starts with a destination in each status. */
  workshop: FormView;
  /** The form with some weeks of visits and responses. */
  landingPageId: string;
  outage: OutageView;
  /** The latest few, newest first. */
  mails: MailView[];
}
