import type { LineInput, MessageInput, Preset } from './preset';

const TEST_NOTE = 'A test posts a message with sample answers.';

/** An address may come wrapped over lines, in brackets or quotes, copied from HTML, or without its scheme. */
const ADDRESS_REWRITES: LineInput['rewrites'] = [
  [/\s+/g, ''],
  [/^[<"']|[>"']$|#.*/g, ''],
  [/&amp;|\\u0026/g, '&'],
  [/^(?:https?:\/\/)?/i, 'https://'],
];

function messageInput(formatting: string): MessageInput {
  return {
    type: 'message',
    name: 'message',
    label: 'Message',
    help: `Leave it empty to list every answer. ${formatting} A link to the response always follows.`,
  };
}

export const discord: Preset = {
  name: 'discord',
  title: 'Discord',
  group: 'chat',
  summary: 'Post each response to a channel or thread.',
  steps: [
    "In Discord, open the channel's settings, then Integrations and Webhooks.",
    'Choose New Webhook, open it, and choose Copy Webhook URL.',
  ],
  testNote: TEST_NOTE,
  recognises: /^(?:\w+\.)?discord(?:app)?\.com\/api\/(?:v\d+\/)?webhooks\//i,
  inputs: [
    {
      type: 'secret',
      name: 'address',
      label: 'Webhook URL',
      help: 'To post in a thread or a forum post, add ?thread_id= and its ID.',
      placeholder: 'https://discord.com/api/webhooks/…',
      inAddress: true,
      rewrites: [
        ...ADDRESS_REWRITES,
        [
          /^https:\/\/(?:(?:www|ptb|canary)\.)?discord(?:app)?\.com\/(api\/)?(?:v\d+\/)?/i,
          'https://discord.com/$1',
        ],
        [/(?:\/slack|\/github)?\/?(?:\?(?:.*&)?(thread_id=[^&]*).*|\?.*)?$/, '?$1'],
        [/\?+$/, ''],
      ],
      mistakes: [
        {
          when: /^https:\/\/(?:discord\.com\/(?:channels|invite)|discord\.gg)\//,
          message:
            "This is a link to a channel or an invitation. Copy the webhook's URL from the channel's settings, under Integrations.",
        },
        {
          when: /\?thread_id=(?!\d+$)/,
          message: "What follows thread_id= must be the thread's ID, which is a number.",
        },
      ],
      pattern:
        /^https:\/\/discord\.com\/api\/webhooks\/(?<webhook>\d{1,20})\/(?<token>[\w-]{8,})(?:\?thread_id=(?<thread>\d{1,20}))?$/,
      expected: 'Paste the whole webhook URL, which starts with https://discord.com/api/webhooks/.',
    },
    messageInput("Your own text may use Discord's Markdown."),
  ],
};

export const teams: Preset = {
  name: 'teams',
  title: 'Microsoft Teams',
  group: 'chat',
  summary: 'Post each response to a channel or chat.',
  steps: [
    "In Teams, open the channel's menu and choose Workflows.",
    'Choose “Send webhook alerts to a channel”, save it, and copy the webhook link.',
  ],
  testNote: TEST_NOTE,
  recognises:
    /^(?:[\w.-]+\.(?:api\.powerplatform\.com|webhook\.office\.com)[:/]|outlook\.office(?:365)?\.com\/webhook|[\w.-]+\.logic\.azure\.com(?::443)?\/workflows\/\w+\/triggers\/manual\/)/i,
  lookalikes: 'If it starts a flow of your own in Power Automate or Logic Apps, keep the webhook.',
  inputs: [
    {
      type: 'secret',
      name: 'address',
      label: 'Workflow URL',
      help: 'The workflow must let anyone trigger it, so that its URL ends with a signature.',
      placeholder: 'https://….environment.api.powerplatform.com/…',
      inAddress: true,
      rewrites: [...ADDRESS_REWRITES, [/^(https:\/\/[^/]+):443\//, '$1/']],
      mistakes: [
        {
          when: /^https:\/\/(?:[\w.-]+\.webhook|outlook)\.office(?:365)?\.com\//i,
          message:
            'This is the address of an Office 365 connector, which Microsoft has retired. Create a workflow in Teams and paste its URL.',
        },
        {
          when: /^https:\/\/[\w.-]+\.logic\.azure\.com\//i,
          message:
            'Microsoft has retired workflow addresses at logic.azure.com. Open the workflow and copy its new URL, at api.powerplatform.com.',
        },
        {
          when: /^https:\/\/teams\.(?:microsoft\.com|cloud\.microsoft)\//i,
          message: 'This is a link to a channel. Create a workflow for that channel and paste its URL.',
        },
        {
          when: /^https:\/\/[\w.-]+\.api\.powerplatform\.com\/(?!.*[?&]sig=[^&])/i,
          message:
            "This URL has no signature (sig=). Copy all of it, and set the workflow's “Who can trigger the flow?” to Anyone.",
        },
      ],
      pattern:
        /^https:\/\/(?<host>(?:[a-z\d-]+\.)+environment\.api\.powerplatform\.com)(?<path>\/[\w/-]+)\?(?<query>(?:[\w=%./-]*&)*sig=(?<signature>[\w%-]+)(?:&[\w=%./-]*)*)$/i,
      expected: 'Paste the whole workflow URL, whose host ends with environment.api.powerplatform.com.',
    },
    messageInput('It is shown as plain text, under a heading.'),
  ],
};

export const googleChat: Preset = {
  name: 'google_chat',
  title: 'Google Chat',
  group: 'chat',
  summary: 'Post each response to a space.',
  steps: [
    "In Google Chat, open the space's menu and choose Apps & integrations.",
    'Choose Add webhooks, save one, and choose Copy link in its menu.',
  ],
  testNote: TEST_NOTE,
  recognises: /^chat\.googleapis\.com\//i,
  inputs: [
    {
      type: 'secret',
      name: 'address',
      label: 'Webhook URL',
      help: 'Webhooks need a Google Workspace account whose administrator allows them.',
      placeholder: 'https://chat.googleapis.com/v1/spaces/…',
      inAddress: true,
      rewrites: ADDRESS_REWRITES,
      mistakes: [
        {
          when: /^https:\/\/(?:chat|mail)\.google\.com\//i,
          message: "This is a link to a space. Copy the webhook's link from the space's Apps & integrations.",
        },
      ],
      pattern:
        /^https:\/\/chat\.googleapis\.com\/v1\/spaces\/(?<space>[\w-]+)\/messages\?(?=(?:.*&)?key=(?<apiKey>[\w-]+)(?:&|$))(?=(?:.*&)?token=(?<token>[\w%=-]+)(?:&|$))[\w%=&.-]+$/i,
      expected:
        'Paste the whole webhook URL, which starts with https://chat.googleapis.com/v1/spaces/ and has a key and a token.',
    },
    messageInput("Your own text may use Google Chat's formatting, such as *bold*."),
  ],
};

export const telegram: Preset = {
  name: 'telegram',
  title: 'Telegram',
  group: 'chat',
  summary: 'Send each response to a chat, group or channel.',
  steps: [
    'In Telegram, send /newbot to @BotFather and copy the token that it gives.',
    'Add the bot to the group, or make it an administrator of the channel. For a private chat, send it /start.',
  ],
  testNote: TEST_NOTE,
  recognises: /^api\.telegram\.org\//i,
  inputs: [
    {
      type: 'secret',
      name: 'token',
      label: 'Bot token',
      help: '@BotFather shows it again under /mybots.',
      placeholder: '123456789:AA…',
      inAddress: true,
      rewrites: [
        // All of @BotFather's message.
        [/^.*HTTP API:\s*(\d+:[\w-]{35}).*$/s, '$1'],
        [/\s+|^[<"']|[>"']$/g, ''],
        [/%3A/i, ':'],
        [/^(?:(?:https?:\/\/)?api\.telegram\.org\/)?(?:bot)?(\d+:[\w-]+)(?:\/.*)?$/i, '$1'],
      ],
      mistakes: [
        {
          when: /^@|^(?:https:\/\/)?t\.me\//,
          message: "This is the bot's name. Paste its token, which @BotFather gave.",
        },
      ],
      pattern: /^\d{3,20}:(?<tokenSecret>[\w-]{20,})$/,
      expected: 'Paste the whole token: a number, a colon and about 35 letters and digits.',
    },
    {
      type: 'text',
      name: 'chat',
      label: 'Chat',
      help: "Paste the link of a message in the group, or give the chat's ID or a public channel's @name. For a topic, add a slash and its number.",
      placeholder: '-1001234567890',
      inAddress: true,
      rewrites: [
        [/\s+/g, ''],
        [/^.*[?&]chat_id=([^&]+).*$/, '$1'],
        [/^%40/, '@'],
        [/^[−–—]/, '-'],
        [/^(?:https?:\/\/)?web\.telegram\.org\/(?:a\/#(-?\d+)|\w\/#(@\w+)).*$/, '$1$2'],
        // A message's link ends with its own number, after that of its topic.
        [/^(?:https?:\/\/)?t\.me\/c\/(\d+)(?:(\/\d+)?\/\d+)?\/?(?:\?.*)?$/, '-100$1$2'],
        [
          /^(?:(?:https?:\/\/)?t\.me\/(?:s\/)?)(?!joinchat)([a-z]\w{3,31})(?:(\/\d+)?\/\d+)?\/?(?:\?.*)?$/i,
          '@$1$2',
        ],
        [/^[a-z]\w{3,31}$/i, '@$&'],
        // Telegram refuses the number of the General topic, where a message goes without one.
        [/\/1$/, ''],
      ],
      mistakes: [
        {
          when: /t\.me\/(?:\+|joinchat)/,
          message: 'An invitation does not name its chat. Copy the link of a message in that chat instead.',
        },
        { when: /^@\w+_bot$/i, message: "This is a bot's name. Give the chat that the bot should write to." },
        { when: /^\+\d+$/, message: "A bot cannot write to a phone number. Give the chat's ID." },
      ],
      pattern: /^(?<chatId>-?\d{1,19}|@[a-z]\w{3,31})(?:\/(?<topic>\d{1,10}))?$/i,
      expected:
        "Give the chat's ID, such as -1001234567890, a public channel's @name, or the link of a message.",
    },
    messageInput('It is shown as plain text.'),
  ],
};
