import type { Target } from '../target';

const NEW_ADDRESS = 'Copy the URL of a workflow that anyone can trigger, and paste it in Settings.';

export const teams: Target = {
  method: 'POST',
  origin: 'https://$host',
  path: '$path',
  query: ['$query'],
  body: {
    type: 'message',
    attachments: [
      {
        contentType: 'application/vnd.microsoft.card.adaptive',
        content: {
          type: 'AdaptiveCard',
          version: '1.4',
          // A TextBlock would read Markdown in an answer, and a TextRun does not.
          body: [
            {
              type: 'RichTextBlock',
              inlines: [
                { type: 'TextRun', text: '$heading', weight: 'Bolder' },
                { type: 'TextRun', text: '$text' },
              ],
            },
          ],
          actions: [{ type: 'Action.OpenUrl', title: '$linkWords', url: '$linkUrl' }],
          msteams: { width: 'Full' },
        },
      },
    ],
  },
  escape: 'none',
  chat: { bold: '' },
  secrets: ['$signature'],
  place: ['$host', '$path'],
  // The trigger takes more, but its workflow may post only this many, and fails after Waybill has had its 202.
  rate: { requests: 25, perSeconds: 300, per: '$host$path' },
  // Teams takes 28 KB, counted as UTF-16, with what the workflow adds to the card.
  size: { bytes: 26_000, encoding: 'utf16le' },
  replies: {
    code: ['error.code'],
    words: ['error.message'],
    meanings: [
      {
        code: /^WorkflowTriggerIsNotEnabled$/,
        outcome: 'retry',
        problem: {
          code: 'workflow_off',
          summary: 'The Teams workflow is turned off, suspended or deleted.',
          advice: 'Turn it on under Workflows in Teams, or paste the URL of a new one in Settings.',
        },
      },
      {
        status: 404,
        outcome: 'retry',
        problem: {
          code: 'workflow_gone',
          summary: 'Microsoft cannot find the Teams workflow.',
          advice: NEW_ADDRESS,
        },
      },
      {
        status: 401,
        outcome: 'retry',
        problem: {
          code: 'invalid_signature',
          summary: "Microsoft does not accept the signature in the Teams workflow's URL.",
          advice: NEW_ADDRESS,
        },
      },
    ],
  },
};
