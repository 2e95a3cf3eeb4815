import { randomUUID } from 'node:crypto';
import type { Instance } from './instance';

const ROWS_A_STATEMENT = 50_000;

/** The form that seeded responses answer. */
export const SEEDED_FORM = {
  name: 'Seeded leads',
  steps: [
    {
      partialSubmit: true,
      fields: [
        { key: 'name', type: 'text', label: 'Name' },
        { key: 'email', type: 'email', label: 'Work email' },
      ],
    },
    {
      fields: [
        { key: 'company', type: 'text', label: 'Company' },
        { key: 'seats', type: 'number', label: 'Seats' },
        { key: 'message', type: 'textarea', label: 'Message' },
      ],
    },
  ],
};

const MESSAGE =
  'We are comparing tools for the sales team, and would like to see a demo next week. Mornings suit us best.';

export interface Seed {
  formId: string;
  count: number;
  /** When response 1 arrived, and the wait before each next one. */
  startAt?: number;
  everyMs?: number;
  /** Gives each response a finished delivery to this destination. */
  destinationId?: string;
  /** An SQL condition on the response's number, `n`, for those whose delivery failed. */
  failedWhere?: string;
  /** Spreads the responses over this many campaigns, and over the three kinds of device. */
  campaigns?: number;
}

/**
 * Writes responses straight into the database, far faster than intake takes them. Response `n` is from
 * `lead{n}@example.com`; every tenth is partial, and every twentieth has an accent in its name.
 */
export async function seedResponses(instance: Instance, seed: Seed): Promise<void> {
  const {
    formId,
    count,
    startAt = Date.now() - count,
    everyMs = 1,
    destinationId,
    failedWhere = 'false',
    campaigns,
  } = seed;
  const onPostgres = Boolean(instance.env.DATABASE_URL);
  const uuid = (text: string) => (onPostgres ? `(${text})::uuid` : text);
  const prefix = randomUUID().slice(0, 24);
  // Rising with `n`, as the product's own ids rise with time. Each table may as well use the same.
  const id = uuid(`'${prefix}' || substr(cast(1000000000000 + n as text), 2)`);
  const form = uuid(`'${formId}'`);
  const at = `${startAt} + (n - 1) * ${everyMs}`;
  const phase = `case when n % 10 = 0 then 'partial' else 'complete' end`;
  const campaign = campaigns ? `,"utm_campaign":"campaign-' || (n / 3 % ${campaigns}) || '"` : '';
  const device = campaigns
    ? `case n % 3 when 0 then 'desktop' when 1 then 'phone' else 'tablet' end`
    : 'null';
  const answers = `'{"name":"' || case when n % 20 = 7 then 'Zoë Müller' else 'Ada Lovelace' end
    || '","email":"lead' || n || '@example.com","company":"Company ' || (n % 997) || '","seats":' || (n % 500)
    || ',"message":"${MESSAGE}"}'`;

  for (let first = 1; first <= count; first += ROWS_A_STATEMENT) {
    const last = Math.min(count, first + ROWS_A_STATEMENT - 1);
    const insert = (into: string, values: string) =>
      instance.sql(`
        with recursive numbers (n) as (select cast(${first} as bigint) union all select n + 1 from numbers where n < ${last})
        insert into ${into} select ${values} from numbers`);
    await insert(
      'submissions (id, form_id, session_id, phase, revision_id, spam, device, created_at)',
      `${id}, ${form}, ${id}, ${phase}, ${id}, false, ${device}, ${at}`,
    );
    await insert(
      'revisions (id, submission_id, form_id, form_version, form_name, phase, answers, utm, score, submitted_at)',
      `${id}, ${id}, ${form}, 1, '${SEEDED_FORM.name}', ${phase}, ${answers}, '{"utm_source":"newsletter"${campaign}}', 0, ${at}`,
    );
    if (!destinationId) continue;
    await insert(
      'deliveries (id, destination_id, submission_id, revision_id, event, resend, state, budget_started_at, queued_at, changed_at)',
      `${id}, ${uuid(`'${destinationId}'`)}, ${id}, ${id}, ${phase}, 0,
        case when ${failedWhere} then 'failed' else 'delivered' end, ${at}, ${at}, ${Date.now()}`,
    );
  }
}
