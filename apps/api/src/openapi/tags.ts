/** The headings of the API reference, in its order. */
export const TAGS = {
  public: 'Public',
  forms: 'Forms',
  submissions: 'Submissions',
  delivery: 'Destinations and deliveries',
  connections: 'Connections',
  bookings: 'Bookings',
  alerts: 'Alerts',
  accounts: 'Accounts and workspaces',
  audit: 'Audit log',
  health: 'Health',
};
