import type { Target } from '../target';

export const airtable: Target = {
  // PUT would clear the fields that are left out.
  method: 'PATCH',
  origin: 'https://api.airtable.com',
  path: '/v0/$base/$tableId',
  secretHeaders: { authorization: 'Bearer $token' },
  body: {
    performUpsert: { fieldsToMergeOn: ['$keyField'] },
    typecast: true,
    records: [{ fields: '$fields' }],
  },
  escape: 'none',
  columns: { keyInput: 'keyField', longest: 100_000 },
  secrets: ['$token'],
  place: ['$base', '$tableId'],
  detail: ['Table $tableId'],
  rate: { requests: 5, perSeconds: 1, per: '$base' },
  replies: {
    code: ['error.type', 'errors.0.error', 'error'],
    words: ['error.message', 'errors.0.message'],
    meanings: [
      {
        // It is a 429, but no wait within a day would cure it.
        code: /BILLING_LIMIT/,
        outcome: 'retry',
        problem: {
          code: 'monthly_limit',
          summary: 'The Airtable workspace has used all the API calls of its plan for this month.',
          advice: 'Upgrade the plan, or wait for the next month. Then retry.',
        },
      },
      { status: 429, outcome: 'rate_limited', waitSeconds: 30 },
      {
        status: 401,
        outcome: 'retry',
        problem: {
          code: 'invalid_token',
          summary: 'Airtable does not accept the token.',
          advice: 'Create a personal access token at airtable.com/create/tokens, and paste it in Settings.',
        },
      },
      {
        code: /^INVALID_PERMISSIONS|NOT_FOUND$/,
        outcome: 'retry',
        problem: {
          code: 'no_access',
          summary: 'Airtable cannot find the table, or the token may not write to it.',
          advice:
            'Give the token the scope data.records:write and access to the base, and check the table in Settings.',
        },
      },
      {
        code: /^UNKNOWN_FIELD_NAME$/,
        outcome: 'retry',
        problem: {
          code: 'unknown_field',
          summary: 'The Airtable table lacks a field that Waybill fills.',
          advice:
            "Add the field that the delivery's error names, or correct its name in Settings. Capitals count.",
        },
      },
      {
        words: /more than one record/,
        outcome: 'refused',
        problem: {
          code: 'several_matches',
          summary: "Several Airtable records have this response's ID.",
          advice: 'Clear the ID in all but one of them, then retry.',
        },
      },
      {
        code: /^INVALID_(VALUE_FOR_COLUMN|MULTIPLE_CHOICE_OPTIONS)$/,
        outcome: 'refused',
        problem: {
          code: 'invalid_value',
          summary: 'An Airtable field does not take the value that it was sent.',
          advice:
            "Change the type of the field that the delivery's error names, or its value in Settings. Then retry.",
        },
      },
    ],
  },
};
