import { Accounts } from './0001-accounts';
import { Forms } from './0002-forms';
import { Deliveries } from './0003-deliveries';
import { Connections } from './0004-connections';
import { Alerts } from './0005-alerts';
import { Teams } from './0006-teams';
import { Submissions } from './0007-submissions';
import { Bookings } from './0008-bookings';
import { Vacuum } from './0009-vacuum';
import { BoundedWork } from './0010-bounded-work';
import { DeliveryCounts } from './0011-delivery-counts';
import { Contacts } from './0012-contacts';
import { TargetsAndExclusions } from './0013-targets-and-exclusions';
import { Honeypot } from './0014-honeypot';
import { ConnectionNames } from './0015-connection-names';
import { WorkerMail } from './0016-worker-mail';
import { UnsampledAnswers } from './0017-unsampled-answers';
import { OrderAndRate } from './0018-order-and-rate';
import { Recoveries } from './0019-recoveries';
import { AlertMails } from './0020-alert-mails';
import { BookingChanges } from './0021-booking-changes';

/** Applied in this order. A released migration is never edited. */
export const MIGRATIONS = [
  { name: '0001-accounts', class: Accounts },
  { name: '0002-forms', class: Forms },
  { name: '0003-deliveries', class: Deliveries },
  { name: '0004-connections', class: Connections },
  { name: '0005-alerts', class: Alerts },
  { name: '0006-teams', class: Teams },
  { name: '0007-submissions', class: Submissions },
  { name: '0008-bookings', class: Bookings },
  { name: '0009-vacuum', class: Vacuum },
  { name: '0010-bounded-work', class: BoundedWork },
  { name: '0011-delivery-counts', class: DeliveryCounts },
  { name: '0012-contacts', class: Contacts },
  { name: '0013-targets-and-exclusions', class: TargetsAndExclusions },
  { name: '0014-honeypot', class: Honeypot },
  { name: '0015-connection-names', class: ConnectionNames },
  { name: '0016-worker-mail', class: WorkerMail },
  { name: '0017-unsampled-answers', class: UnsampledAnswers },
  { name: '0018-order-and-rate', class: OrderAndRate },
  { name: '0019-recoveries', class: Recoveries },
  { name: '0020-alert-mails', class: AlertMails },
  { name: '0021-booking-changes', class: BookingChanges },
];
