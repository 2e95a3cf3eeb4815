const WORKSPACE = 'workspace';

/**
 * How each query's key begins. Invalidating one of these reaches every query whose key continues it with an id or a
 * filter.
 */
export const keys = {
  /** Everything that belongs to the open workspace, as the signed-in user may see it. */
  workspace: [WORKSPACE],
  forms: [WORKSPACE, 'forms'],
  form: [WORKSPACE, 'form'],
  draft: [WORKSPACE, 'draft'],
  destinations: [WORKSPACE, 'destinations'],
  webhooks: [WORKSPACE, 'webhooks'],
  activity: [WORKSPACE, 'activity'],
  bulkPreview: [WORKSPACE, 'bulk-preview'],
  deliveries: [WORKSPACE, 'deliveries'],
  delivery: [WORKSPACE, 'delivery'],
  submissions: [WORKSPACE, 'submissions'],
  submission: [WORKSPACE, 'submission'],
  resendTargets: [WORKSPACE, 'resend-targets'],
  connections: [WORKSPACE, 'connections'],
  providers: [WORKSPACE, 'providers'],
  choices: [WORKSPACE, 'choices'],
  schedulerWebhooks: [WORKSPACE, 'scheduler-webhooks'],
  alertStatus: [WORKSPACE, 'alert-status'],
  alerts: [WORKSPACE, 'alerts'],
  members: [WORKSPACE, 'members'],
  invitations: [WORKSPACE, 'invitations'],
  allowedDomains: [WORKSPACE, 'allowed-domains'],
  singleSignOnLink: [WORKSPACE, 'single-sign-on-link'],
  tokens: [WORKSPACE, 'tokens'],
  audit: [WORKSPACE, 'audit'],
  secondFactorRule: [WORKSPACE, 'second-factor-rule'],
  accountSecurity: [WORKSPACE, 'account-security'],
  signIns: [WORKSPACE, 'sign-ins'],

  setup: ['setup'],
  singleSignOn: ['single-sign-on'],
  passwordReset: ['password-reset'],
  resetLink: ['reset-link'],
  invitationLink: ['invitation-link'],
} as const;
