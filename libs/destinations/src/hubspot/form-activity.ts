import type { HubSpotConfig } from '@waybill/contracts';
import { DAY } from '@waybill/domain';
import { CallFailed, unreadable } from '../connections/failures';
import type { ProviderClient } from '../connections/provider-client';
import type { ProviderReply } from '../connections/provider-messages';
import type { Payload } from '../kind';
import { SCOPES, URLS, type Values } from './api';
import { errorOf, wordsOf } from './classify';
import { HUBSPOT } from './hubspot-provider';
import { CONTACT_TYPE, mirroredProperties } from './mirror-form';

/** HubSpot refuses a submission that is backdated by more than a month. */
const OLDEST_BACKDATE = 27 * DAY;
const SAVE_AGAIN = "Open this destination's settings and save them, which restores the form. Then retry.";

/** What is wrong with the set-up, as opposed to this one response, and how to repair it. */
function setUpTrouble({ status }: ProviderReply, codes: string[]): [string, string] | undefined {
  if (status === 403)
    return [
      'the credential may not submit forms',
      `Give it the ${SCOPES.forms} scope, or turn the activity off in Settings.`,
    ];
  if (status === 404) return ["Waybill's form in HubSpot was deleted", SAVE_AGAIN];
  if (codes.includes('FORM_HAS_RECAPTCHA_ENABLED'))
    return ["Waybill's form in HubSpot has CAPTCHA on", 'Turn it off in HubSpot, then retry.'];
  if (codes.includes('FIELD_NOT_IN_FORM_DEFINITION') || codes.includes('REQUIRED_FIELD'))
    return ["the fields of Waybill's form in HubSpot were changed", SAVE_AGAIN];
  return undefined;
}

/** Submits the values to the mirror form. Gives a warning when HubSpot will never take this response. */
export async function submitToMirrorForm(
  client: ProviderClient,
  { form, submittedAt }: Payload,
  config: HubSpotConfig,
  values: Values,
): Promise<string | undefined> {
  const declared = new Set(['email', ...mirroredProperties(config).map(({ id }) => id)]);
  const fields = Object.entries(values)
    .filter(([name]) => declared.has(name))
    .map(([name, value]) => ({ objectTypeId: CONTACT_TYPE, name, value }));
  const reply = await client.call({
    url: `${URLS.submit}/${client.account.id}/${config.formId}`,
    json: {
      fields,
      context: { pageName: form.name },
      submittedAt: Date.now() - submittedAt < OLDEST_BACKDATE ? submittedAt : undefined,
    },
    accept: ({ status }) => [400, 403, 404].includes(status),
  });
  if (reply.status < 300) {
    if (reply.body && reply.json === undefined) throw new CallFailed(unreadable(HUBSPOT), reply);
    return undefined;
  }
  const codes = errorOf(reply).errors.flatMap(({ errorType }) => errorType ?? []);
  const trouble = setUpTrouble(reply, codes);
  if (!trouble) return `HubSpot refused the form-submission activity (${codes[0] ?? 'HTTP 400'}).`;
  const [cause, advice] = trouble;
  const summary = `The contact is saved, but not its form-submission activity: ${cause}.`;
  throw new CallFailed({
    type: 'retry',
    detail: wordsOf(reply),
    problem: { code: 'mirror_form', summary, advice },
  });
}
