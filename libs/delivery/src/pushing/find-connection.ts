import { Refusal, type PushedDestination } from '@waybill/contracts';
import type { DestinationKind } from '@waybill/destinations';
import { folded } from '@waybill/domain';
import type { NamedConnection } from './form-state';

const listOf = (connections: NamedConnection[]) => connections.map(({ listed }) => `“${listed}”`).join(', ');

/** The id of the connection that a file names. `presentId` is the one that the destination has now. */
export function findConnection(
  connections: NamedConnection[],
  kind: DestinationKind,
  { connection: name, connectionId }: PushedDestination,
  presentId: string | null | undefined,
): string | null {
  const refuse = (message: string) => Refusal.invalidField('connectionId', message);
  const provider = kind.provider ?? (name || connectionId ? kind.optionalProvider : undefined);
  if (!provider) {
    if (name || connectionId) throw refuse('This kind of destination uses none.');
    return null;
  }
  const own = connections.filter((each) => each.provider === provider.name);
  const choices =
    own.length > 0
      ? `This workspace has ${listOf(own)}.`
      : 'This workspace has none. Add one under Connections in the admin.';
  if (connectionId) {
    const known = own.find(({ id }) => id === connectionId.toLowerCase());
    if (known) return known.id;
    throw refuse(
      `No ${provider.title} connection here has this ID. To serve every server, give its name as "connection". ${choices}`,
    );
  }
  if (!name) throw refuse(`Name the ${provider.title} connection to send through. ${choices}`);

  const isNamed = (text: string) => folded(text) === folded(name);
  const listed = own.find((each) => isNamed(each.listed));
  const namesakes = own.filter((each) => isNamed(each.called));
  if (namesakes.length > 1 && (!listed || listed.id !== presentId))
    throw refuse(
      `“${name}” could be any of ${listOf(namesakes)}. Give each its own name under Connections in the admin.`,
    );
  const found = listed ?? namesakes[0];
  if (!found) throw refuse(`There is no ${provider.title} connection called “${name}”. ${choices}`);
  return found.id;
}
