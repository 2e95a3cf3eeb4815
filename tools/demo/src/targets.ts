import type {
  GoogleAccount,
  Account,
  AirtableBase,
  DiscordChannel,
  NotionDataSource,
  HubSpotPortal,
  SlackChannel,
} from '@waybill/simulators';
import type { Mailbox, Received, Receiver } from '@waybill/testing';
import type { Arrival } from './view';

/** The far end of a destination: what has arrived there, and how it breaks. */
export interface Target {
  noun: string;
  /** Oldest first. */
  arrivals(): Arrival[];
  isBroken(): boolean;
  break(): void;
  /** Absent where only reconnecting helps. */
  mend?(): void;
}

function arrival(values: Record<string, unknown>): Arrival {
  const facts = Object.entries(values)
    .map(([label, value]): [string, string] => [label, [value].flat().join(', ')])
    .filter(([, value]) => value !== '');
  const email = facts.find(([label]) => /email/i.test(label));
  return { title: (email ?? facts[0])?.[1] ?? 'No answers', facts };
}

function revocable(account: Account): Pick<Target, 'isBroken' | 'break'> {
  return { isBroken: () => account.grants.every(({ revoked }) => revoked), break: () => account.revoke() };
}

function withOutage(account: Account, path: string): Pick<Target, 'isBroken' | 'break' | 'mend'> {
  let broken = false;
  return {
    isBroken: () => broken,
    break() {
      broken = true;
      account.fail(path, { reply: { status: 503 } }, Infinity);
    },
    mend() {
      broken = false;
      account.mend();
    },
  };
}

export function receiverTarget(receiver: Receiver): Target {
  const taken: Received[] = [];
  let broken = false;
  receiver.behaviour = (response, request) => {
    if (!broken) taken.push(request);
    response.writeHead(broken ? 503 : 200).end(broken ? 'The database is not accepting writes' : 'ok');
  };
  return {
    noun: 'request',
    arrivals: () =>
      taken.map(({ key, headers, body }) =>
        arrival({
          ...(JSON.parse(body) as { data: object }).data,
          'webhook-id': key,
          'webhook-signature': headers['webhook-signature'],
        }),
      ),
    isBroken: () => broken,
    break: () => (broken = true),
    mend: () => (broken = false),
  };
}

/** Only this address breaks, so that the alert about it still gets through. */
export function addressTarget(mailbox: Mailbox, address: string): Target {
  const others = mailbox.objection;
  let broken = false;
  mailbox.objection = (stage, who) =>
    broken && stage === 'recipient' && who === address ? '550 5.1.1 No such user' : others(stage, who);
  return {
    noun: 'mail',
    arrivals: () =>
      mailbox
        .to(address)
        .map(({ subject, replyTo, text }) =>
          arrival({ 'Reply to': replyTo?.text, Subject: subject, Text: text?.trim() }),
        ),
    isBroken: () => broken,
    break: () => (broken = true),
    mend: () => (broken = false),
  };
}

export function hubSpotTarget(portal: HubSpotPortal): Target {
  const labelled = ([name, value]: [string, string]) =>
    [portal.properties.get(name)?.label ?? name, value] as const;
  return {
    noun: 'contact',
    arrivals: () =>
      portal.contacts.map(({ id, properties }) =>
        arrival({
          ...Object.fromEntries(Object.entries(properties).map(labelled)),
          Notes: portal.notes.filter(({ contactId }) => contactId === id).length,
        }),
      ),
    ...revocable(portal),
  };
}

export function sheetTarget(account: GoogleAccount, title: string): Target {
  return {
    noun: 'row',
    arrivals: () =>
      account.spreadsheets
        .filter((spreadsheet) => spreadsheet.title === title)
        .flatMap(({ tab }) => tab.records.map(arrival)),
    ...revocable(account),
  };
}

export function notionTarget(workspace: Account, database: NotionDataSource): Target {
  return {
    noun: 'page',
    arrivals: () =>
      database
        .rows()
        .map(({ properties, paragraphs }) => arrival({ ...properties, Body: paragraphs.join('\n') })),
    ...revocable(workspace),
  };
}

interface SlackSection {
  type: string;
  text?: { text: string };
  fields?: { text: string }[];
}

/** Each answer is a text of its own: the question, a line break, and the answer. */
function answersIn(blocks: unknown): Record<string, string> {
  const texts = (blocks as SlackSection[])
    .filter(({ type }) => type === 'section')
    .flatMap(({ text, fields }) => fields ?? text ?? []);
  return Object.fromEntries(
    texts.map(({ text }) => {
      const [label = '', ...lines] = text.split('\n');
      return [label, lines.join('\n')];
    }),
  );
}

export function slackTarget(team: Account, channel: SlackChannel): Target {
  return {
    noun: 'message',
    arrivals: () => channel.messages.map(({ blocks }) => arrival(answersIn(blocks))),
    ...revocable(team),
  };
}

export function discordTarget(channel: DiscordChannel): Target {
  return {
    noun: 'message',
    arrivals: () =>
      channel.messages.map(({ text }) => ({
        title: /\S+@\S+/.exec(text)?.[0] ?? text,
        facts: [['Text', text]],
      })),
    ...withOutage(channel, '/webhooks'),
  };
}

export function airtableTarget(base: AirtableBase): Target {
  return {
    noun: 'record',
    arrivals: () => base.records.map(({ fields }) => arrival(fields)),
    ...withOutage(base, base.id),
  };
}
