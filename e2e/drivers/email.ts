import { newAddress } from '../http/mail.fixture';

export const email = {
  kind: 'email',
  /** Its kind has `targets()`. */
  hasTargets: true,
  /** email.spec.ts has what SMTP does in place of rate limits and cut-off requests. */
  smtp: true,

  target({ mailbox, mailReplies }) {
    const address = newAddress();
    return {
      settings: { config: { type: 'notice', to: [address] } },
      secrets: () => [],
      arrived: () => mailbox.to(address).map(({ text }) => text),
      failOnce: (words) => mailReplies.set(address, [`451 4.3.0 ${words}`]),
    };
  },
};
