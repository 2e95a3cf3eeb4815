import { Account } from '../base/account';

export interface ChatMessage {
  /** As a reader sees it, without its markup. */
  text: string;
  /** Whom it notifies. */
  mentions: string[];
  /** Links that hide their address behind other words. */
  links: { text: string; url: string }[];
  thread?: string;
  at: number;
}

/** A channel, space or group, with one webhook or bot that posts to it. */
export class Chat extends Account {
  readonly messages: ChatMessage[] = [];
  /** Turn it off to send faster than the real service allows. */
  limitsRate = true;

  constructor(name: string) {
    super(name, '', []);
  }
}
