import { variablesIn, type ImportNote } from '@waybill/contracts';
import { isObject } from './paced';

const SETTINGS = ['notificationEmail', 'allowedOrigins', 'movedFrom', 'fileLinks'];

const hasVariable = (value: unknown) => typeof value === 'string' && variablesIn(value).length > 0;

/** What an import can use of a file for `waybill push`. It has no variables to fill in, and makes a form of its own. */
export function withoutPushMembers(given: Record<string, unknown>): {
  file: Record<string, unknown>;
  notes: ImportNote[];
} {
  const { slug, destinations, pulled, closed, ...rest } = given;
  if (slug === undefined && destinations === undefined) return { file: given, notes: [] };

  const unfilled = SETTINGS.filter((name) => [rest[name]].flat().some(hasVariable));
  const file = Object.fromEntries(Object.entries(rest).filter(([name]) => !unfilled.includes(name)));
  const names = (Array.isArray(destinations) ? (destinations as unknown[]) : []).flatMap((each) =>
    isObject(each) && typeof each.name === 'string' ? [each.name.slice(0, 100)] : [],
  );
  const notes: ImportNote[] = [
    {
      kind: 'left_out',
      message:
        'The slug and the destinations were left out. To set those up too, use "waybill push" with this file.',
      about: [...(typeof slug === 'string' ? [slug.slice(0, 100)] : []), ...names],
    },
  ];
  if (unfilled.length > 0)
    notes.push({
      kind: 'left_out',
      message: 'Settings that come from environment variables were left out.',
      about: unfilled,
    });
  return { file, notes };
}
