import { randomUUID } from 'node:crypto';
import type { AdminClient, Instance } from '@waybill/testing';
import { leadForm } from './lead-form';
import type { Outside } from './outside';
import { pastVisitors, type Visitor } from './visitors';

const SAFARI = 'AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5';
const USER_AGENTS = {
  desktop: `Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) ${SAFARI} Safari/605.1.15`,
  phone: `Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) ${SAFARI} Mobile/15E148 Safari/604.1`,
  tablet: `Mozilla/5.0 (iPad; CPU OS 17_5 like Mac OS X) ${SAFARI} Mobile/15E148 Safari/604.1`,
};

/** No route counts a visit on a day that has passed. Each goes into a row for every combination of filters. */
function storeVisits(formId: string, visitors: Visitor[]): string {
  const rows = visitors.map(({ at, campaign = '(none)', language, device, stepsReached }) => {
    const day = new Date(at).toLocaleDateString('sv');
    return `('${day}', '${campaign}', '${language}', '${device}', ${stepsReached})`;
  });
  const reached = (steps: number) => `sum(steps >= ${steps})`;
  return `
    with visits (day, campaign, language, device, steps) as (values ${rows.join()}),
      splits (split) as (values (0), (1), (2), (3), (4), (5), (6), (7))
    insert into tallies (form_id, split_by, day, campaign, language, device,
      views, starts, responses, completions, visited, booked, delivered, details)
    select '${formId}', split, day, iif(split & 1, campaign, ''), iif(split & 2, language, ''), iif(split & 4, device, ''),
      count(*), ${reached(1)}, 0, 0, 0, 0, 0,
      json_object('steps', json_object('1/', ${reached(1)}, '1/0', ${reached(1)}, '1/1', ${reached(2)}, '1/2', ${reached(3)}))
    from visits, splits group by 2, 3, 4, 5, 6`;
}

/** The marks have the responses counted again, on their new days. */
function backdate(formId: string, responses: { id: string; at: number }[]): string[] {
  const past = `with past (id, at) as (values ${responses.map(({ id, at }) => `('${id}', ${at})`).join()})`;
  return [
    `${past} update submissions set created_at = at, completed_at = iif(completed_at, at, null)
      from past where submissions.id = past.id`,
    `${past} update revisions set submitted_at = at from past where submission_id = past.id`,
    `${past} insert into tally_marks (form_id, submission_id) select '${formId}', id from past`,
  ];
}

/** As their browser would. Gives the response's id. */
async function respond(formUrl: string, { device, request, books }: Visitor): Promise<string> {
  async function post(path: string, body: object): Promise<Response> {
    const headers = { 'content-type': 'application/json', 'user-agent': USER_AGENTS[device] };
    const reply = await fetch(`${formUrl}/${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
    if (!reply.ok) throw new Error(`Waybill answered ${reply.status}: ${await reply.text()}`);
    return reply;
  }
  const reply = await post('submissions', { sessionId: randomUUID(), ...request });
  const { submissionId, bookingToken } = (await reply.json()) as {
    submissionId: string;
    bookingToken?: string;
  };
  if (bookingToken && books)
    await post('bookings', { token: bookingToken, provider: 'calcom', id: randomUUID() });
  return submissionId;
}

/** The lead form once more, with a past for its Insights, which would swamp the tour's destinations. Gives its id. */
export async function furnishLandingPage(
  waybill: Instance,
  admin: AdminClient,
  outside: Outside,
): Promise<string> {
  const id = await admin.createForm({ ...leadForm(outside.scheduler.link), name: 'Landing page' });
  await admin.addWebhook(id, `${outside.receivers.sales.url}/leads`, { name: 'Sales pipeline' });
  const visitors = pastVisitors(Date.now());
  await waybill.sql(storeVisits(id, visitors));
  const responses = await Promise.all(
    visitors
      .filter(({ stepsReached }) => stepsReached > 1)
      .map(async (each) => ({ at: each.at, id: await respond(`${admin.url}/public/v1/forms/${id}`, each) })),
  );
  await waybill.sqlEach(backdate(id, responses));
  return id;
}
