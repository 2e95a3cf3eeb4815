import type { UploadedFile } from '@waybill/domain';
import { responseLink, settingsLink } from '../admin-links';
import type { Payload } from '../kind';
import { entriesOf, type Entry } from '../response-text';
import { shortened } from '../shortening';
import { answersWere } from '../warnings';
import { BOOKING_TITLES, meetingTime } from './booking-text';
import { slackEscaper } from './escape';

const MOST_BLOCKS = 50;
/** Slack documents no total, but answers `msg_blocks_too_long` from about 13,000 characters of blocks. */
const MOST_BYTES = 12_000;
const FIELDS_IN_SECTION = 10;
const LONGEST_HEADER = 150;
const LONGEST_LABEL = 150;
/** Anything longer gets the message's full width rather than one of two columns. */
const LONGEST_IN_COLUMN = 250;
/** Answers are cut to the first of these that fits. With its label, the largest fills a text object. */
const ANSWER_LENGTHS = [3000 - LONGEST_LABEL - 1, 1500, 800, 400, 200, 100, 50];

export interface Block {
  type: string;
  text?: object;
  fields?: object[];
  elements?: object[];
}

export interface SlackMessage {
  body: { text: string; blocks: Block[] };
  /** What did not fit. */
  warning?: string;
}

/** The one kind of text in which Slack reads no mention, link, formatting or emoji code. */
const plain = (text: string) => ({ type: 'plain_text', text, emoji: false });
/** Without `verbatim`, Slack would look for mentions and channels in bare words. */
export const markup = (text: string) => ({ type: 'mrkdwn', verbatim: true, text });
const escaped = (text: string) => text.replace(/&/g, '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;');

/** Links are never shortened, since part of one leads nowhere. */
function fileSections(label: string, files: UploadedFile[], longest: number): Block[] {
  const asText = slackEscaper('');
  const links = files.map(({ name, url }) => markup(`<${escaped(url)}|${asText(shortened(name, longest))}>`));
  return Array.from({ length: Math.ceil(links.length / FIELDS_IN_SECTION) }, (_, i) => ({
    type: 'section',
    ...(i === 0 && { text: plain(label) }),
    fields: links.slice(i * FIELDS_IN_SECTION, (i + 1) * FIELDS_IN_SECTION),
  }));
}

function sections(entries: Entry[], longest: number): Block[] {
  const blocks: Block[] = [];
  let open: object[] | undefined;
  for (const { label, value, files } of entries) {
    const question = shortened(label, Math.min(LONGEST_LABEL, longest));
    const text = `${question}\n${shortened(value, longest)}`;
    if (files?.length || text.length > LONGEST_IN_COLUMN) {
      blocks.push(
        ...(files?.length
          ? fileSections(question, files, longest)
          : [{ type: 'section', text: plain(text) }]),
      );
      open = undefined;
    } else if (open && open.length < FIELDS_IN_SECTION) open.push(plain(text));
    else blocks.push({ type: 'section', fields: (open = [plain(text)]) });
  }
  return blocks;
}

function whatIsMissing(kept: Entry[], longest: number, leftOut: number): string | undefined {
  const cut = kept.filter(({ value, files }) => !files?.length && value.length > longest).length;
  const losses = [
    cut > 0 && `${answersWere(cut)} shortened`,
    leftOut > 0 && `${answersWere(leftOut)} left out`,
  ];
  return losses.some(Boolean) ? `${losses.filter(Boolean).join(' and ')} to fit Slack's limits.` : undefined;
}

function fits({ body: { blocks } }: SlackMessage): boolean {
  return blocks.length <= MOST_BLOCKS && Buffer.byteLength(JSON.stringify(blocks)) <= MOST_BYTES;
}

function titleOf({ booking, abandoned, test, form }: Payload): string {
  if (abandoned) return shortened(`${test ? 'Test: ' : ''}Abandoned response: ${form.name}`, LONGEST_HEADER);
  const what = booking
    ? `${test ? 'Test: ' : ''}${BOOKING_TITLES[booking.change]}`
    : `${test ? 'Test' : 'New'} response`;
  return shortened(`${what}: ${form.name}`, LONGEST_HEADER);
}

/** What the message is about. */
export function heading(payload: Payload): Block[] {
  const header = { type: 'header', text: plain(titleOf(payload)) };
  return payload.booking
    ? [header, { type: 'section', text: markup(meetingTime(payload.booking)) }]
    : [header];
}

/** Ends the blocks with a link to the response, and gives notifications a text without answers. */
export function messageOf(
  payload: Payload,
  publicUrl: string,
  blocks: Block[],
  warning?: string,
): SlackMessage {
  const link = payload.test
    ? `These are sample answers. <${settingsLink(payload, publicUrl)}|Open Settings>`
    : `<${responseLink(payload, publicUrl)}|Open response>`;
  const footer = { type: 'context', elements: [markup(warning ? `${warning} ${link}` : link)] };
  return { body: { text: escaped(titleOf(payload)), blocks: [...blocks, footer] }, warning };
}

/** One message that Slack will take: first long answers are shortened, then the last ones left out. */
export function slackMessage(payload: Payload, publicUrl: string): SlackMessage {
  const entries = entriesOf(payload);

  const compose = (longest: number, count: number): SlackMessage => {
    const kept = entries.slice(0, count);
    const warning = whatIsMissing(kept, longest, entries.length - count);
    return messageOf(payload, publicUrl, [...heading(payload), ...sections(kept, longest)], warning);
  };

  for (const longest of ANSWER_LENGTHS) {
    const message = compose(longest, entries.length);
    if (fits(message)) return message;
  }
  for (let count = entries.length - 1; ; count--) {
    const message = compose(Math.min(...ANSWER_LENGTHS), count);
    if (fits(message)) return message;
  }
}
