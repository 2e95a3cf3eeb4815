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

const codesIn = (reply: ProviderReply) => errorOf(reply).errors.flatMap(({ errorType }) => errorType ?? []);
const objectionIn = (reply: ProviderReply) =>
  ['INVALID_HUTK', 'INVALID_PAGE_URI'].find((code) => reply.status === 400 && codesIn(reply).includes(code));

/**
 * With the cookie, HubSpot joins the contact to its earlier visits, and takes the original source from the first.
 * The page goes only with it: HubSpot answers 200 and files the submission as spam when it does not track that domain.
 */
function visitorContext({ attribution }: Payload): { hutk: string; pageUri?: string } | undefined {
  return attribution?.hubspotutk ? { hutk: attribution.hubspotutk, pageUri: attribution.page } : undefined;
}

/** For a destination without the activity, which is the only call that takes the cookie. */
export function unsentCookieWarning(payload: Payload): string | undefined {
  return (
    visitorContext(payload) &&
    "The visitor's HubSpot cookie was not passed on. Turn on the form-submission activity, so that contacts keep their source."
  );
}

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
  payload: Payload,
  config: HubSpotConfig,
  values: Values,
): Promise<string | undefined> {
  const { form, submittedAt } = payload;
  const declared = new Set(['email', ...mirroredProperties(config).map(({ id }) => id)]);
  const fields = Object.entries(values)
    .filter(([name]) => declared.has(name))
    .map(([name, value]) => ({ objectTypeId: CONTACT_TYPE, name, value }));
  const submit = (context?: object) =>
    client.call({
      url: `${URLS.submit}/${client.account.id}/${config.formId}`,
      json: {
        fields,
        context: { pageName: form.name, ...context },
        submittedAt: Date.now() - submittedAt < OLDEST_BACKDATE ? submittedAt : undefined,
      },
      accept: ({ status }) => [400, 403, 404].includes(status),
    });

  let visitor = visitorContext(payload);
  let reply = await submit(visitor);
  let objection: string | undefined;
  // A refused submission leaves nothing behind, so it is safe to send again without what HubSpot objects to.
  while (visitor && objectionIn(reply)) {
    objection = objectionIn(reply);
    visitor = objection === 'INVALID_PAGE_URI' && visitor.pageUri ? { hutk: visitor.hutk } : undefined;
    reply = await submit(visitor);
  }
  if (reply.status < 300) {
    if (reply.body && reply.json === undefined) throw new CallFailed(unreadable(HUBSPOT), reply);
    return objection
      ? `HubSpot refused the visitor's cookie or page (${objection}), and took the activity without it.`
      : undefined;
  }
  const codes = codesIn(reply);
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
