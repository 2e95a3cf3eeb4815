interface Words {
  name: string;
  /** What to do about those that a restore has lost. Destinations and connections are listed one by one instead. */
  lost?: string;
}

/** What the operator is told of each sealed column. */
export const SECRETS: Record<string, Words> = {
  'destinations.sealed_config': { name: "a destination's config" },
  'connections.sealed_credential': { name: "a connection's credential" },
  'oauth_states.sealed_request': { name: 'an unfinished approval of a connection' },
  'unmatched_booking_reports.sealed_report': { name: "a scheduler's unmatched event" },
  'retired_keys.sealed_signing_key': { name: 'what was kept of an earlier key' },
  'second_factor_setups.sealed_secret': { name: 'an unfinished set-up of a second factor' },
  'second_factors.sealed_secret': {
    name: "a member's second factor",
    lost: 'Second factors: their owners sign in with a recovery code, and set the app up again. For one who has none, run "waybill reset-password EMAIL --remove-second-factor".',
  },
  'identity_keys.sealed_secret': {
    name: 'an identity key',
    lost: 'Identity keys: add each again under Workspace, from the copy that your backend has. Signed responses are refused until then.',
  },
  'scheduler_webhooks.sealed_secret': {
    name: "the secret of a scheduler's webhook",
    lost: "Schedulers' webhooks: add each again under Connections, and remove the old one.",
  },
  'second_routes.sealed_url': {
    name: "the address of a workspace's second alert route",
    lost: 'Second alert routes: enter the address again under Alerts.',
  },
  'form_pushes.sealed_record': {
    name: "the record of a form's last push",
    lost: 'Forms from files: "waybill push --force" with their variables set enters their secrets again.',
  },
};

export const secretName = (column: string): string => SECRETS[column]?.name ?? `a secret in ${column}`;
