import { randomUUID } from 'node:crypto';

/** Returns the reply, refused or not. */
export const setAccess = (client, formId, access) => client.request('PUT', `/forms/${formId}/access`, access);

export async function restrict(client, formId, ...members) {
  const { status, body } = await setAccess(client, formId, {
    restricted: true,
    memberIds: members.map(({ id }) => id),
  });
  if (status !== 200) throw new Error(`Restricting got ${status}: ${JSON.stringify(body)}`);
  return body;
}

/** Fails all of the form's deliveries with this error, and notes today's alert for each destination as sent. */
export async function failAndAlert(instance, formId, summary) {
  const destinations = await instance.sql(`select id from destinations where form_id = '${formId}'`);
  const now = Date.now();
  await instance.sqlEach(
    destinations.flatMap(({ id }) => {
      const alertId = randomUUID();
      return [
        `delete from alerts where destination_id = '${id}'`,
        `insert into alerts (id, workspace_id, form_id, destination_id, day, reason, raised_at)
          select '${alertId}', workspace_id, id, '${id}', 'today', 'failed', ${now} from forms where id = '${formId}'`,
        `insert into alert_messages (id, alert_id, route, state, sent_to) values ('${randomUUID()}', '${alertId}', 'email', 'sent', '[]')`,
        `update deliveries set state = 'failed', due_at = null, attempts = 1, detail = '${summary}',
          problem = '${JSON.stringify({ code: 'http_500', summary })}' where destination_id = '${id}'`,
        `update destinations set paused = false where id = '${id}'`,
      ];
    }),
  );
}
