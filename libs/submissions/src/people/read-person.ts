import { PERSON_IDENTIFIERS, Refusal, type PersonRequest } from '@waybill/contracts';
import { byEmail } from './by-email';
import { byPhone } from './by-phone';
import type { Person } from './person';

/** Never tidied, since two ids that differ at all are two people. */
function byRespondentId(respondentId: string): Person {
  if (/[\p{Cc}\p{Cs}]/u.test(respondentId))
    throw Refusal.invalidField(
      'respondentId',
      'Give the id without line breaks or other control characters.',
    );
  // An id such as 42 is also many an answer, and proves nothing unless it was signed.
  return { by: 'respondentId', respondentId, pattern: '', bearingOf: () => undefined };
}

const READERS = { email: byEmail, phone: byPhone, respondentId: byRespondentId };

export function readPerson(request: PersonRequest): Person {
  const [by, ...others] = PERSON_IDENTIFIERS.filter((name) => String(request[name] ?? '').trim());
  if (!by || others.length > 0)
    throw Refusal.invalidField('', 'Give exactly one of "email", "phone" and "respondentId".');
  return READERS[by](String(request[by]));
}
