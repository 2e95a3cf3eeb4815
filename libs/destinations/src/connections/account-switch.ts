import { Refusal } from '@waybill/contracts';
import type { Account, Credential } from './account';
import type { Provider } from './provider';

/** A credential, and whose it is. */
export interface Identified {
  credential: Credential;
  account: Account;
}

/** The reconnect would go through if the caller agreed to it. */
export class UnconfirmedSwitch extends Refusal {
  constructor(message: string) {
    super(409, message, { errors: [{ field: 'switchAccount', message }] });
  }
}

interface Circumstances {
  /** Whether any destination sends through the connection. */
  inUse: boolean;
  /** Whether one of those is in a form that the caller cannot open. */
  inHiddenUse?: boolean;
  /** Only an explicit false has a switch refused. */
  switchAccount?: boolean;
}

/** Whether responses are sure to reach the same place through both. */
function isSameReceiver(provider: Pick<Provider, 'ownerOf'>, from: Identified, to: Identified): boolean {
  const [was, now] = [from.credential, to.credential];
  if (was.method !== 'client_credentials' && was.token !== '' && was.token === now.token) return true;
  // Each incoming webhook has a channel of its own.
  if (was.method === 'webhook' || now.method === 'webhook') return false;
  return (
    from.account.id !== '' &&
    from.account.id === to.account.id &&
    provider.ownerOf?.(was) === provider.ownerOf?.(now) &&
    from.account.facts?.origins === to.account.facts?.origins
  );
}

/** Throws unless a connection may go from one credential to the other. */
export function checkSwitch(
  provider: Pick<Provider, 'title' | 'interchangeableAccounts' | 'ownerOf'>,
  from: Identified,
  to: Identified,
  { inUse, inHiddenUse, switchAccount }: Circumstances,
): void {
  const [was, now] = [from.account.label, to.account.label];
  if (inHiddenUse && !isSameReceiver(provider, from, to)) {
    throw new Refusal(
      409,
      `A restricted form that you cannot open also sends through ${was}, and this credential might send its responses elsewhere. Ask an owner to reconnect it, or add this one as a new connection.`,
    );
  }
  const bothKnown = from.account.id !== '' && to.account.id !== '';
  const differs = bothKnown && from.account.id !== to.account.id;
  if (differs && inUse && !provider.interchangeableAccounts) {
    throw new Refusal(
      409,
      `That is ${now}, but this connection's destinations are in ${was}. Reconnect that one, or add ${now} as a new connection and choose it in each destination.`,
    );
  }
  if (switchAccount !== false) return;

  // A credential that a restore has lost names no owner.
  const owner = provider.ownerOf?.(from.credential);
  if (differs || (owner !== '' && owner !== provider.ownerOf?.(to.credential))) {
    throw new UnconfirmedSwitch(
      now === was
        ? `That belongs to another ${provider.title} account than this connection does.`
        : `That is ${now}, but this connection is to ${was}.`,
    );
  }
  if (!bothKnown && from.credential.token !== to.credential.token)
    throw new UnconfirmedSwitch(`${provider.title} does not say whether that is the same account as before.`);
}
