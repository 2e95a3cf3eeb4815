import type { Queries } from '../queries';
import type { Sql } from '../sql';

/** For a statement without values that works through a whole table, and so may outlast `query`'s time limit. */
export function longQuery<Row extends object>({ em }: Queries, statement: Sql): Promise<Row[]> {
  const { text } = statement.compile({ dialect: 'postgres' });
  return em.getConnection().execute(text, [], 'all', em.getTransactionContext()) as Promise<Row[]>;
}
