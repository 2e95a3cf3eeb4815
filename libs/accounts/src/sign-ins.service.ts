import { Injectable } from '@nestjs/common';
import { Refusal, type SignedIn, type SignInRequest } from '@waybill/contracts';
import { Database, lockRows, SignInEntity, sql, UserEntity } from '@waybill/database';
import { DAY } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { passwordMatches, type Credential } from './passwords';
import { removeExpired } from './remove-expired';
import { SignInThrottle, type Client } from './sign-in-throttle';
import { hashToken, newToken } from './tokens';
import { WorkspacesService } from './workspaces.service';

export const SIGN_IN_LIFETIME = 30 * DAY;

const wrongPassword = () => new Refusal(401, 'The email address or password is wrong.');

@Injectable()
export class SignInsService {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly throttle: SignInThrottle,
    private readonly workspaces: WorkspacesService,
  ) {}

  async checkPassword({ email, password }: SignInRequest, client: Client): Promise<Credential> {
    const user = await this.database.em.findOne(UserEntity, { email });
    const check = () => passwordMatches(password, user?.passwordHash);
    if (!(await this.throttle.attempt(email, user, client, check)) || !user) throw wrongPassword();
    return user;
  }

  /** Returns the values for the two cookies. */
  async begin(user: Credential): Promise<{ token: string; deviceMark: string }> {
    await removeExpired(this.database);
    const token = newToken();
    await this.database.transaction(async (tx) => {
      // A sign-in that was under way during a reset must not outlive the old password.
      const unchanged = await tx.query(
        sql`select 1 from users where id = ${user.id} and password_hash = ${user.passwordHash} ${lockRows('users')}`,
      );
      if (unchanged.length === 0) throw wrongPassword();
      const expiresAt = Date.now() + SIGN_IN_LIFETIME;
      await tx.em.insert(SignInEntity, { tokenHash: hashToken(token), user: user.id, expiresAt });
    });
    return { token, deviceMark: this.throttle.markDevice(user) };
  }

  async end(token: string): Promise<void> {
    await this.database.em.nativeDelete(SignInEntity, { tokenHash: hashToken(token) });
  }

  /** In SQL, because every request from a browser begins with it. */
  async userOf(token: string): Promise<SignedIn['user'] | undefined> {
    const [user] = await this.database.query<SignedIn['user']>(sql`
      select id, email, name from sign_ins join users on users.id = user_id
      where token_hash = ${hashToken(token)} and expires_at > ${Date.now()}`);
    return user;
  }

  async describe(userId: string): Promise<SignedIn> {
    const { id, email, name } = await this.database.em.findOneOrFail(UserEntity, { id: userId });
    return {
      user: { id, email, name },
      workspaces: await this.workspaces.of(userId),
      publicUrl: this.settings.publicUrl,
    };
  }
}
