import type { Payload } from '../kind';

/** How new a property's value is: when its response was submitted, and that response's id to settle a tie. */
export type Stamp = [at: number, submissionId: string];
/** By property. */
export type Stamps = Map<string, Stamp>;

export const stampOf = ({ submittedAt, submission }: Payload): Stamp => [submittedAt, submission.id];

export function isNewer([at, id]: Stamp, [otherAt, otherId]: Stamp): boolean {
  return at === otherAt ? id > otherId : at > otherAt;
}

export function stamped(stamps: Stamps, names: string[], stamp: Stamp): Stamps {
  return new Map([...stamps, ...names.map((name) => [name, stamp] as const)]);
}

export const readStamps = (stored: string): Stamps => new Map(JSON.parse(stored) as [string, Stamp][]);
export const storedStamps = (stamps: Stamps): string => JSON.stringify([...stamps]);
