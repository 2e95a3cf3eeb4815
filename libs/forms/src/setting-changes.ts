import { isDeepStrictEqual } from 'node:util';
import { changesBetween, type Details } from '@waybill/audit';
import type { UpdateFormRequest } from '@waybill/contracts';
import type { FormRecord } from '@waybill/database';

const SHOWN = [
  'name',
  'slug',
  'closed',
  'notificationEmail',
  'allowedOrigins',
  'fileLinks',
  'requireIdentity',
  'onePerRespondent',
  'countVisits',
  'continueLater',
  'proofOfWork',
] as const;

/** What the audit log says of a change to a form's settings. Any that is not listed above is only named. */
export function settingChanges(form: FormRecord, request: UpdateFormRequest): Details {
  const others = (Object.keys(request) as (keyof UpdateFormRequest)[]).filter(
    (name) =>
      !SHOWN.some((shown) => shown === name) && !isDeepStrictEqual(form[name] ?? null, request[name] ?? null),
  );
  return { ...changesBetween(form, request, SHOWN), ...(others.length > 0 && { changed: others }) };
}
