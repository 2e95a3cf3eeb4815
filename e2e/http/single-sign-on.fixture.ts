import { randomUUID } from 'node:crypto';
import { AdminClient } from '@waybill/testing';

export const newDomain = () => `${randomUUID()}.test`;

/** A client that keeps cookies, and so can be one browser with several tabs. */
export class Browser extends AdminClient {
  constructor({ url, headers: { cookie = '', ...headers } = {} }, provider) {
    super(url, { ...headers, origin: url });
    this.provider = provider;
    this.cookies = new Map(cookie ? cookie.split('; ').map((pair) => pair.split('=')) : []);
  }

  async request(method, path, body) {
    this.headers.cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const reply = await super.request(method, path, body);
    for (const [name, value] of reply.headers.getSetCookie().map((cookie) => cookie.split(/[=;]/))) {
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return reply;
  }

  /** Goes to the provider as that person, and gives the query that it is sent back with. */
  async leave(person, body = {}, route = 'start') {
    const { url } = await this.post(`/single-sign-on/${route}`, body);
    return (await this.provider.visit(url, person)).search;
  }

  finish(query) {
    return this.request('POST', '/single-sign-on/finish', { query });
  }

  async signOn(person, body) {
    return this.finish(await this.leave(person, body));
  }

  async link(person) {
    return this.finish(await this.leave(person, {}, 'link'));
  }

  /** Undefined when nobody is signed in. */
  async user() {
    return (await this.request('GET', '/session')).body.user;
  }
}
