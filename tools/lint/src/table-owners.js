/**
 * Each table, under the library that owns it, with the other libraries that may read it. Only the owner writes.
 * @type {Record<string, Record<string, string[]>>}
 */
export const TABLE_OWNERS = {
  database: { instance_values: [], migrations: [] },
  'rate-limits': { rate_limits: [] },
  accounts: {
    workspaces: ['delivery', 'submissions', 'alerting'],
    users: ['forms', 'alerting'],
    members: ['forms'],
    sign_ins: [],
    invitations: [],
    password_resets: [],
    api_tokens: [],
  },
  forms: {
    forms: ['accounts', 'delivery', 'submissions', 'alerting'],
    form_drafts: [],
    form_versions: ['delivery'],
  },
  destinations: {
    connections: ['delivery'],
    oauth_states: [],
    confirmation_quotas: [],
    spreadsheet_leases: [],
    hubspot_contacts: [],
    hubspot_contact_responses: [],
    hubspot_earlier_writes: [],
  },
  delivery: {
    destinations: ['destinations', 'submissions', 'alerting'],
    revisions: ['submissions'],
    deliveries: [],
    attempts: [],
    receipts: [],
    arrivals: [],
    exclusions: [],
    delivery_counts: [],
    exclusion_counts: [],
    delivery_days: [],
    key_indexes: [],
    send_slots: [],
    repairs: [],
    recoveries: [],
    recovery_paces: [],
    catch_ups: [],
    workers: [],
  },
  submissions: {
    submissions: ['destinations', 'delivery'],
    bookings: ['delivery'],
    scheduler_webhooks: [],
    unmatched_booking_reports: [],
  },
  alerting: {
    alerts: [],
    alert_messages: [],
    alert_mails: [],
    alert_mail_entries: [],
    alert_settings: [],
    second_routes: [],
  },
};
