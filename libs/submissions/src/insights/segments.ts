// What counts can be told apart by.
import { NOT_SET, type Device } from '@waybill/contracts';
import { cleanText, ownLanguage, type FormDefinition } from '@waybill/domain';
import Bowser from 'bowser';
import { isBot } from 'isbot';
import { LRUCache } from 'lru-cache';
import type { Segment } from './tally';

const LONGEST_CAMPAIGN = 100;
const LONGEST_USER_AGENT = 500;

const DEVICES: Record<string, Device> = { mobile: 'phone', tablet: 'tablet', desktop: 'desktop' };

interface Browser {
  isCrawler: boolean;
  device: Device | null;
}

let browsers: LRUCache<string, Browser> | undefined;

function readUserAgent(userAgent: string): Browser {
  // An automated browser fills the form in as a person does, and its responses count.
  const isCrawler = isBot(userAgent.replace('HeadlessChrome', 'Chrome'));
  const type = userAgent && !isCrawler ? Bowser.getParser(userAgent, true).getPlatformType() : '';
  return { isCrawler, device: DEVICES[type] ?? null };
}

/** Reading one takes dozens of patterns, and most respondents share a few. */
export function browserOf(userAgent: string): Browser {
  browsers ??= new LRUCache({ max: 500, memoMethod: readUserAgent });
  return browsers.memo(userAgent.slice(0, LONGEST_USER_AGENT));
}

export function campaignOf(tag: string | null | undefined): string {
  const start = cleanText(tag?.trim().slice(0, 2 * LONGEST_CAMPAIGN) ?? '').trim();
  return [...start].slice(0, LONGEST_CAMPAIGN).join('').trim() || NOT_SET;
}

/** `language` must be one of the form's own, so that a stranger can invent none. */
export function segmentOf(
  definition: FormDefinition,
  given: { campaign?: string | null; language?: string | null; device?: Device | null },
): Segment {
  return {
    campaign: campaignOf(given.campaign),
    language: given.language ?? ownLanguage(definition),
    device: given.device ?? NOT_SET,
  };
}
