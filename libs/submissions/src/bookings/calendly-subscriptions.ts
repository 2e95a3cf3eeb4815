import { Injectable } from '@nestjs/common';
import { Refusal, type ReceivedResponse } from '@waybill/contracts';
import { HttpClient } from '@waybill/destinations';
import { errorText, SECOND } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { z } from 'zod';
import { CALENDLY_EVENTS } from './scheduler-events';

const userSchema = z.object({
  resource: z.object({ uri: z.string(), name: z.string(), current_organization: z.string() }),
});
export type CalendlyUser = z.output<typeof userSchema>['resource'];

const errorSchema = z.object({
  message: z.string(),
  details: z.array(z.object({ parameter: z.string().default(''), message: z.string() })).catch([]),
});

const ADVICE: Record<number, string> = {
  400: "Calendly refused the subscription. It must be able to reach Waybill's public address.",
  401: 'Calendly does not accept this token.',
  403: 'Calendly refused. Webhooks need a paid plan, and a token with the scopes users:read, scheduled_events:read and webhooks:write.',
};

function bodyOf<Schema extends z.ZodType>(schema: Schema, { body }: ReceivedResponse) {
  try {
    return schema.parse(JSON.parse(body));
  } catch {
    return undefined;
  }
}

function refusal(response: ReceivedResponse): Refusal {
  const summary = ADVICE[response.status] ?? `Calendly answered ${response.status}. Try again later.`;
  const said = bodyOf(errorSchema, response);
  const details = said?.details.map(({ parameter, message }) => `${parameter} ${message}`) ?? [];
  const quote = said ? `It said: ${[said.message, ...details].join(' ')}` : null;
  return Refusal.invalidField('token', errorText({ code: 'calendly', summary }, quote));
}

/** Calendly has no page for webhooks: a subscription is made through its API. */
@Injectable()
export class CalendlySubscriptions {
  constructor(
    private readonly http: HttpClient,
    private readonly settings: Settings,
  ) {}

  async userOf(token: string): Promise<CalendlyUser> {
    const response = await this.call(token, '/users/me');
    const user = bodyOf(userSchema, response)?.resource;
    if (!user) throw refusal(response);
    return user;
  }

  /** For the whole organization where the token's user is one of its admins, else for their own events. */
  async subscribe(
    token: string,
    user: CalendlyUser,
    url: string,
    secret: string,
  ): Promise<'organization' | 'user'> {
    const subscription = {
      url,
      events: CALENDLY_EVENTS,
      organization: user.current_organization,
      signing_key: secret,
    };
    const create = (scope: object) =>
      this.call(token, '/webhook_subscriptions', { ...subscription, ...scope });
    const wide = await create({ scope: 'organization' });
    if (wide.status === 201) return 'organization';
    const own = wide.status === 403 ? await create({ scope: 'user', user: user.uri }) : wide;
    if (own.status !== 201) throw refusal(own);
    return 'user';
  }

  private async call(token: string, path: string, json?: object): Promise<ReceivedResponse> {
    const { calendlyBaseUrl } = this.settings;
    const result = await this.http.send({
      method: json ? 'POST' : 'GET',
      url: new URL(path, calendlyBaseUrl ?? 'https://api.calendly.com'),
      headers: {
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
        'user-agent': 'Waybill',
      },
      body: JSON.stringify(json),
      timeoutMs: 8 * SECOND,
      hasTrustedHost: true,
    });
    if (!result.response) throw Refusal.invalidField('token', result.problem.summary);
    return result.response;
  }
}
