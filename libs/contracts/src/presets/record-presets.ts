import type { Preset } from './preset';

export const airtable: Preset = {
  name: 'airtable',
  title: 'Airtable',
  group: 'records',
  summary: 'Keep one record for each response in a table.',
  steps: [
    'Add a single line text field named “Waybill ID” to the table.',
    'At airtable.com/create/tokens, create a token with the scope data.records:write and access to the base.',
  ],
  testNote: 'A test adds a record with sample answers, which you can delete.',
  recognises: /^(?:(?:api|www)\.)?airtable\.com\/(?:v0\/)?app/i,
  inputs: [
    {
      type: 'text',
      name: 'table',
      label: 'Table',
      help: 'Open the table in Airtable and paste the address from your browser.',
      placeholder: 'https://airtable.com/app…/tbl…',
      inAddress: true,
      rewrites: [
        [/^(?:(?:https?:\/\/)?(?:www\.|api\.)?airtable\.com\/(?:v0\/)?)?(?=app)/i, 'https://airtable.com/'],
        [/^(https:\/\/airtable\.com\/\w+\/[^/?#]+).*$/, '$1'],
        [/ /g, '%20'],
      ],
      mistakes: [
        {
          when: /^https:\/\/airtable\.com\/(?:app\w+\/)?(?:shr|pag)[a-zA-Z\d]{14}\b/,
          message:
            'This is the link of a shared view, a form or an interface. Open the table itself, under Data, and copy that address.',
        },
        {
          when: /^https:\/\/airtable\.com\/app\w+\/?(?:\?.*)?$/,
          message: 'This address names a base but no table. Open the table and copy the address again.',
        },
      ],
      pattern:
        /^https:\/\/airtable\.com\/(?<base>app[a-zA-Z\d]{14})\/(?<tableId>(?!(?:\.|%2[eE])+$)[\w%.~()-]+)$/,
      expected: "Paste the table's address, which starts with https://airtable.com/app.",
    },
    {
      type: 'secret',
      name: 'token',
      label: 'Personal access token',
      help: 'It needs the scope data.records:write, and access to this base.',
      placeholder: 'pat…',
      rewrites: [
        [/^(?:authorization:\s*)?bearer\s+/i, ''],
        [/\s+|^["']|["']$/g, ''],
      ],
      mistakes: [
        {
          when: /^key\w{14}$/,
          message: 'This is an API key, which Airtable has retired. Create a personal access token.',
        },
        {
          when: /^pat\w{14}$/,
          message:
            "This is only the token's ID. Airtable shows the whole token once, so regenerate it if you have lost it.",
        },
      ],
      // Airtable asks that its tokens be treated as opaque.
      pattern: /^(?!.*:\/\/)[\w.~+/=-]{20,}$/,
      expected: 'Paste the whole token, which starts with pat.',
    },
    {
      type: 'text',
      name: 'keyField',
      label: "Field for the response's ID",
      help: 'A single line text field. Waybill finds the record by it, so a retry never adds a second one.',
      default: 'Waybill ID',
      pattern: /^.{1,255}$/,
      expected: "Give the field's name, as Airtable shows it.",
    },
    {
      type: 'mapping',
      name: 'fields',
      label: 'Fields',
      help: 'Name each field exactly as Airtable does. One whose value is empty is left as it is.',
      column: 'field',
      keyInput: 'keyField',
    },
  ],
};

const API_NAME = /^[a-z]\w{0,79}$/i;

export const salesforce: Preset = {
  name: 'salesforce',
  title: 'Salesforce',
  group: 'records',
  summary: 'Keep one lead, or another record, for each response.',
  steps: [
    'In Setup, add a text field “Waybill ID” of length 64 to the object, and tick Unique and External ID.',
    'Create an external client app with the api scope, turn on its client credentials flow, and choose the user that it runs as.',
  ],
  testNote: 'A test adds a record with sample answers, which you can delete.',
  recognises: /^[\w.-]+\.(?:my\.salesforce|lightning\.force)\.com\/(?:services\/data|lightning\/o)\//i,
  needsConnection: true,
  inputs: [
    {
      type: 'text',
      name: 'object',
      label: 'Object',
      help: 'Its API name, such as Lead, Contact or Enquiry__c.',
      default: 'Lead',
      inAddress: true,
      rewrites: [[/^.*\/(?:sobjects|lightning\/[or])\/(\w+).*$/, '$1']],
      pattern: API_NAME,
      expected: "Give the object's API name, such as Lead, which has no spaces.",
    },
    {
      type: 'text',
      name: 'keyField',
      label: 'External ID field',
      help: "Waybill puts the response's ID in it and finds the record by it, so a retry never adds a second one.",
      default: 'Waybill_ID__c',
      pattern: /^[a-z]\w{0,76}__c$/i,
      expected: 'Give the API name of a custom field, which ends with __c.',
    },
    {
      type: 'mapping',
      name: 'fields',
      label: 'Fields',
      help: "Give each field's API name. One whose value is empty is left as it is.",
      column: 'field',
      columnPattern: {
        pattern: API_NAME,
        expected: "Give the field's API name, such as LastName, which has no spaces.",
      },
      keyInput: 'keyField',
      usual: {
        FirstName: ['given-name', 'first_name'],
        LastName: ['family-name', 'last_name', 'surname', 'name', 'full_name', 'your_name'],
        Company: ['organization', 'company', 'company_name', 'organisation'],
        Email: ['email'],
        Phone: ['tel', 'phone'],
        Title: ['organization-title', 'job_title'],
        Website: ['website', 'url'],
        Description: ['message', 'textarea'],
      },
      required: [
        { input: 'object', is: 'Lead', columns: ['LastName', 'Company'] },
        { input: 'object', is: 'Contact', columns: ['LastName'] },
      ],
    },
  ],
};
