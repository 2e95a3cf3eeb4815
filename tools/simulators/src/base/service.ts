import { randomId, type Account } from './account';
import { Rejection, type Reply, type Request } from './http';
import { LoopbackServer } from './loopback-server';

export const bearerOf = ({ headers }: Request) => /^Bearer (.+)$/.exec(headers.authorization ?? '')?.[1];

/** An outside service on loopback. This part is accounts, quotas and faults; a subclass adds the API. */
export abstract class Service<A extends Account = Account> extends LoopbackServer {
  readonly accounts: A[] = [];

  /** The service's answer when a quota is used up. */
  abstract rateLimited(seconds: number): Reply;
  protected abstract newAccount(name: string): A;
  /** Whose faults and log a request comes under. */
  protected abstract accountOf(request: Request): A | undefined;
  /** May throw a `Rejection`. */
  protected abstract route(request: Request): Reply;

  addAccount(name = `Acme ${randomId(3)}`): A {
    const account = this.newAccount(name);
    this.accounts.push(account);
    return account;
  }

  /** Counts a use of one of the account's quotas, and rejects the request when there is no room. */
  protected spend(account: A, quota: string, most: number, seconds: number): void {
    const wait = account.spend(quota, most, seconds);
    if (wait > 0) throw new Rejection(this.rateLimited(wait));
  }

  private answer(request: Request): Reply {
    try {
      return this.route(request);
    } catch (error) {
      if (error instanceof Rejection) return error.reply;
      throw error;
    }
  }

  protected async handle(request: Request): Promise<Reply | 'drop'> {
    const account = this.accountOf(request);
    account?.requests.push(request);
    const fault = account?.takeFault(request) ?? {};
    if (fault.late) await fault.until;
    if (fault.reply && fault.commit) this.answer(request);
    const reply = fault.reply ?? this.answer(request);
    await fault.until;
    return reply;
  }
}
