/** A mail that tells an account of a change to how it signs in. It has no link, so nobody learns to follow one. */
export interface Notice {
  to: string;
  subject: string;
  paragraphs: string[];
}

const IF_NOT_YOU = 'If you did not ask for this, tell whoever runs this Waybill at once.';

export function factorAdded(publicUrl: string, email: string, replaced: boolean): Notice {
  const change = replaced ? 'was moved to another app' : 'was turned on';
  return {
    to: email,
    subject: `Your Waybill second factor ${change}`,
    paragraphs: [`The second factor of ${email} at ${publicUrl} ${change}.`, IF_NOT_YOU],
  };
}

export function factorRemoved(publicUrl: string, email: string, { byOperator = false } = {}): Notice {
  const by = byOperator ? ' by the operator, who also reset its password' : '';
  return {
    to: email,
    subject: 'Your Waybill second factor was turned off',
    paragraphs: [
      `The second factor of ${email} at ${publicUrl} was turned off${by}. Signing in no longer takes a code. You can set it up again under Account.`,
      IF_NOT_YOU,
    ],
  };
}

export function addressChanged(publicUrl: string, { from, to }: { from: string; to: string }): Notice {
  return {
    to: from,
    subject: 'Your Waybill address was changed',
    paragraphs: [`The account ${from} at ${publicUrl} now has the address ${to}.`, IF_NOT_YOU],
  };
}
