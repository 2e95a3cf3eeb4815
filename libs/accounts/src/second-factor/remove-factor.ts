import { RecoveryCodeEntity, SecondFactorEntity, type Queries } from '@waybill/database';

/** Says whether there was one. */
export async function removeFactor({ em }: Queries, userId: string): Promise<boolean> {
  await em.nativeDelete(RecoveryCodeEntity, { userId });
  return (await em.nativeDelete(SecondFactorEntity, { userId })) > 0;
}
