import { VERIFIED_EMAIL, type HubSpotConfig } from '@waybill/contracts';
import { answerOf, type Answer } from '@waybill/domain';
import type { Payload } from '../kind';

/** What a response gives to find its contact by: the chosen question's answer, or else the verified address. */
export function givenAddress(
  { answers, respondent }: Pick<Payload, 'answers' | 'respondent'>,
  { emailField }: HubSpotConfig,
): Answer | undefined {
  return (emailField === VERIFIED_EMAIL ? undefined : answerOf(answers, emailField)) ?? respondent?.email;
}
