export { offerBooking } from '../booking/offer';
export { resumeBookingReports } from '../booking/reports';
export { schedulerPlaceholder } from '../booking/scheduler-view';
export { default as css } from '../styles/scheduler.css?inline';
