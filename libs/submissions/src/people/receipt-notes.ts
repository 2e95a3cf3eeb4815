import type { ErasureReceipt } from '@waybill/contracts';

/** What an erasure did not reach and what cannot be known, for whoever reads its receipt later. */
export function notesOn(receipt: Omit<ErasureReceipt, 'notes'>): string[] {
  const { responseCount, atFormerTargets, mentionCount, exceptedIds, formsLeftOut } = receipt;
  return [
    formsLeftOut &&
      'Some forms are restricted to other members, and were not searched. An owner can search them all.',
    exceptedIds.length > 0 && 'Some responses that the search found were kept on request.',
    mentionCount > 0 && 'Responses that only mention the person, as in a message, were kept.',
    atFormerTargets.length > 0 &&
      'Some responses reached a sheet, channel, recipient or account that no destination sends to any more. Waybill no longer knows its name.',
    responseCount > 0 &&
      'Copies at destinations, in exports and in backups are not erased, nor are meetings at a scheduler.',
    responseCount > 0 &&
      'Waybill cannot tell whether a webhook or request that has been removed got a partial response, a booking, or a response that it did not accept.',
    responseCount > 0 &&
      'Nothing is known of the attempts of a delivery that was skipped and has since been purged.',
  ].filter((note) => note !== false);
}
