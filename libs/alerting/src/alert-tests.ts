import { Injectable } from '@nestjs/common';
import { Refusal, type AlertTestResult } from '@waybill/contracts';
import { Database, newId, UserEntity } from '@waybill/database';
import { layOut, Mailer } from '@waybill/destinations';
import { errorText, type Problem } from '@waybill/domain';
import { RateLimits, type RateLimit } from '@waybill/rate-limits';
import { Settings } from '@waybill/settings';
import { SecondRoutes, shownRoute } from './sending/second-routes';
import { testNotification } from './sending/wording';

function resultOf(to: string, problem: Problem | null, reply: string | null = null): AlertTestResult {
  const error = problem && errorText(problem, reply && `It said: ${reply}`);
  return { sent: !problem, to, error, advice: problem?.advice ?? null };
}

/** "Send test" for each route. It sends at once, and is neither stored nor retried. */
@Injectable()
export class AlertTests {
  private readonly limit: RateLimit;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly mailer: Mailer,
    private readonly routes: SecondRoutes,
    limits: RateLimits,
  ) {
    const message = 'A workspace can send 10 test alerts a minute.';
    this.limit = limits.create({ name: 'alert-tests', uses: 10, perSeconds: 60, message });
  }

  /** Only ever to the member who asks. */
  async mail({ workspaceId, userId }: { workspaceId: string; userId: string }): Promise<AlertTestResult> {
    await this.limit.take(workspaceId);
    const { email: to } = await this.database.em.findOneOrFail(UserEntity, { id: userId });
    const { subject, blocks } = testNotification(newId(), this.settings.publicUrl);
    const { failure, reply } = await this.mailer.sendPromptly({ to, subject, ...layOut(blocks) });
    return resultOf(to, failure?.problem ?? null, reply);
  }

  async secondRoute(workspaceId: string): Promise<AlertTestResult> {
    const route = await this.routes.find(workspaceId);
    if (!route) throw new Refusal(409, 'This workspace has no second route. Add one first.');
    await this.limit.take(workspaceId);
    return resultOf(
      shownRoute(route).host,
      await this.routes.post(route, testNotification(newId(), this.settings.publicUrl)),
    );
  }
}
