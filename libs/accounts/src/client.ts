import Bowser from 'bowser';

export interface Client {
  /** What limits count by: for IPv6, the whole /64. */
  address: string;
  exactAddress: string;
  userAgent?: string;
  /** From the cookie that an earlier sign-in left. */
  deviceMark?: string;
}

/** A signed-in browser that acts on its own account. */
export interface AccountHolder {
  userId: string;
  /** The sign-in's, from its cookie. */
  token: string;
  client: Client;
}

const LONGEST_USER_AGENT = 500;
const LONGEST_DESCRIPTION = 80;

/** Such as "Firefox on Windows". A program that is no browser goes by the name that it gives. */
export function browserOf({ userAgent }: Client): string | null {
  if (!userAgent) return null;
  const parser = Bowser.getParser(userAgent.slice(0, LONGEST_USER_AGENT), true);
  const names = [parser.getBrowserName(), parser.getOSName()].filter(Boolean);
  return (names.join(' on ') || userAgent).slice(0, LONGEST_DESCRIPTION);
}
