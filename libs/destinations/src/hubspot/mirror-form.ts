// HubSpot shows a form-submission activity only for a form of its own, so each destination keeps one there.
import { Refusal, type HubSpotConfig, type HubSpotProperty } from '@waybill/contracts';
import type { ProviderClient } from '../connections/provider-client';
import type { ProviderReply } from '../connections/provider-messages';
import { shortened } from '../shortening';
import { recordSchema, SCOPES, URLS } from './api';

export const CONTACT_TYPE = '0-1';
const LONGEST_NAME = 180;

const UNSEEN_FORM = {
  formType: 'hubspot',
  archived: false,
  legalConsentOptions: { type: 'none' },
  displayOptions: { theme: 'default_style', renderRawHtml: false, submitButtonText: 'Submit', style: {} },
  configuration: {
    language: 'en',
    postSubmitAction: { type: 'thank_you', value: 'Received.' },
    recaptchaEnabled: false,
    createNewContactForNewEmail: true,
    prePopulateKnownValues: false,
    allowLinkToResetKnownValues: false,
    notifyContactOwner: false,
    notifyRecipients: [],
    lifecycleStages: [],
    archivable: true,
    cloneable: false,
    editable: true,
  },
};

/** The mirror form's fields, besides the email address. */
export function mirroredProperties({ properties, booking }: HubSpotConfig): HubSpotProperty[] {
  return properties.filter(({ id, inForms }) => inForms && !Object.values(booking).includes(id));
}

/** A text field carries a value to a property of any type, so options need no copying. */
function fieldGroups(config: HubSpotConfig): object[] {
  const validation = { useDefaultBlockList: false, blockedEmailDomains: [] };
  return [
    { name: 'email', label: 'Email', fieldType: 'email', required: true, validation },
    ...mirroredProperties(config).map(({ id, label }) => ({
      name: id,
      label,
      fieldType: 'single_line_text',
      required: false,
    })),
  ].map((field) => ({
    groupType: 'default_group',
    richTextType: 'text',
    fields: [{ objectTypeId: CONTACT_TYPE, hidden: false, dependentFields: [], ...field }],
  }));
}

/** Contacts and notes work without this scope, so its want must not mark the connection. */
function requireScope({ status }: ProviderReply): false {
  if (status !== 403) return false;
  const message = `This needs the ${SCOPES.forms} scope. Add it to the key in HubSpot, or turn this off.`;
  throw Refusal.invalidField('config.formActivity', message);
}

/** Brings the form in line with the mapping, or makes it where there is none or it was deleted. Gives its ID. */
export async function keepMirrorForm(
  client: ProviderClient,
  formName: string,
  config: HubSpotConfig,
): Promise<string> {
  const contents = {
    name: `${shortened(formName, LONGEST_NAME)} (Waybill)`,
    fieldGroups: fieldGroups(config),
  };
  if (config.formId) {
    const { status } = await client.call({
      method: 'PATCH',
      url: `${URLS.forms}/${config.formId}`,
      json: contents,
      accept: (reply) => requireScope(reply) || reply.status === 404,
    });
    if (status !== 404) return config.formId;
  }
  const now = new Date().toISOString();
  const json = { ...UNSEEN_FORM, ...contents, createdAt: now, updatedAt: now };
  return (await client.read(recordSchema, { url: URLS.forms, json, accept: requireScope })).id;
}
