import type { Target } from '../target';

export const salesforce: Target = {
  method: 'PATCH',
  origin: null,
  path: '/services/data/v66.0/sobjects/$object/$keyField/{{ submission.id }}',
  headers: {
    // A duplicate rule that only warns a person would otherwise refuse the record.
    'sforce-duplicate-rule-header': 'allowSave=true',
    // Assignment rules also run on an update, and a booking must not take a lead from its owner.
    'sforce-auto-assign': "{% if event == 'booking' %}FALSE{% else %}TRUE{% endif %}",
  },
  body: '$fields',
  escape: 'none',
  columns: {
    lists: ';',
    longest: 131_072,
    shorter: {
      FirstName: 40,
      LastName: 80,
      Company: 255,
      Title: 128,
      Street: 255,
      City: 40,
      State: 80,
      Country: 80,
      Website: 255,
      Subject: 255,
      Description: 32_000,
    },
  },
  secrets: [],
  place: ['$object'],
  detail: ['$object'],
  replies: {
    code: ['0.errorCode'],
    words: ['0.message'],
    meanings: [
      {
        code: /^REQUEST_LIMIT_EXCEEDED$/,
        outcome: 'rate_limited',
        // The allowance is counted over the last 24 hours, so it comes back little by little.
        waitSeconds: 15 * 60,
        problem: {
          code: 'rate_limited',
          summary: 'The Salesforce organisation has used up its API requests.',
          advice:
            "Deliveries go on by themselves as the allowance comes back. Setup's System Overview shows its use.",
        },
      },
      {
        status: 300,
        outcome: 'refused',
        problem: {
          code: 'several_matches',
          summary: "Several Salesforce records have this response's ID.",
          advice:
            'Clear the ID in all but one of them, then retry. Tick Unique on the field to prevent this.',
        },
      },
      {
        status: 404,
        outcome: 'retry',
        problem: {
          code: 'not_found',
          summary: 'Salesforce cannot find the object or its external ID field.',
          advice:
            "Check both names in Settings. The field must be marked External ID, and visible to the app's user.",
        },
      },
      {
        code: /^INVALID_FIELD(_FOR_INSERT_UPDATE)?$/,
        outcome: 'retry',
        problem: {
          code: 'unknown_field',
          summary: "A field that Waybill fills is not in Salesforce, or the app's user may not edit it.",
          advice:
            "Correct the field that the delivery's error names in Settings, or give the user access to it.",
        },
      },
      {
        code: /^(API_(CURRENTLY_)?DISABLED|INSUFFICIENT_ACCESS)/,
        outcome: 'retry',
        problem: {
          code: 'no_access',
          summary: "Salesforce does not let the app's user write this record.",
          advice: 'Give the user API Enabled, and the right to create and edit the object.',
        },
      },
      {
        code: /^CANNOT_UPDATE_CONVERTED_LEAD$/,
        outcome: 'skipped',
        problem: {
          code: 'lead_converted',
          summary: 'The lead has been converted, and Salesforce no longer lets it change.',
        },
      },
      {
        code: /^REQUIRED_FIELD_MISSING$/,
        outcome: 'refused',
        problem: {
          code: 'required_field',
          summary: 'Salesforce requires a field that this response leaves empty.',
          advice:
            'Give that field a value in Settings, such as {{ answers.company | default: "Unknown" }}. Then retry.',
        },
      },
      {
        code: /^DUPLICATES_DETECTED$/,
        outcome: 'refused',
        problem: {
          code: 'duplicate',
          summary: 'A Salesforce duplicate rule blocked this record.',
          advice: "Let the rule allow records from the app's user and retry, or dismiss this delivery.",
        },
      },
      {
        code: /^(STRING_TOO_LONG|JSON_PARSER_ERROR|INVALID_(EMAIL|TYPE_ON_FIELD|OR_NULL)|FIELD_(CUSTOM_VALIDATION|INTEGRITY)|NUMBER_OUTSIDE)/,
        outcome: 'refused',
        problem: {
          code: 'invalid_value',
          summary: 'A Salesforce field does not take the value that it was sent.',
          advice:
            "Change the field or rule that the delivery's error names, or its value in Settings. Then retry.",
        },
      },
    ],
  },
};
