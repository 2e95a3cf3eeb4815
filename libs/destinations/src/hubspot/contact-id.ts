import type { Vault } from '@waybill/database';

export interface Portal {
  /** Blank where HubSpot would not tell. */
  accountId: string;
  connectionId: string | null;
}

/** What a contact is stored under. It is the same for every form and connection, and does not give the address away. */
export function contactId(vault: Vault, { accountId, connectionId }: Portal, email: string): string {
  return vault.fingerprint(
    JSON.stringify(['hubspot contact', accountId || connectionId, email.toLowerCase()]),
  );
}
