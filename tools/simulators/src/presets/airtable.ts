import { z } from 'zod';
import { Account, randomId } from '../base/account';
import { Rejection, type Reply, type Request } from '../base/http';
import { bearerOf, Service } from '../base/service';

const ROUTE = /^\/v0\/(app\w+)\/([^/]+)$/;
const WRITE = 'data.records:write';
const LONGEST_TEXT = 100_000;
const PENALTY_MS = 30_000;

type FieldType = 'text' | 'number' | 'checkbox' | 'date' | 'multipleSelects' | 'formula';
type Cells = Record<string, unknown>;

const error = (status: number, type: string, message: string): Reply => ({
  status,
  body: { error: { type, message } },
});
const unprocessable = (type: string, message: string) => new Rejection(error(422, type, message));

const upsertSchema = z.strictObject({
  performUpsert: z.strictObject({ fieldsToMergeOn: z.array(z.string()).min(1).max(3) }),
  records: z
    .array(z.strictObject({ fields: z.record(z.string(), z.unknown()) }))
    .min(1)
    .max(10),
  typecast: z.boolean().default(false),
});

/** What each type takes as it is, and what `typecast` makes of anything else. */
const CELLS: Record<FieldType, [z.ZodType, z.ZodType]> = {
  text: [z.string().max(LONGEST_TEXT), z.union([z.number(), z.boolean()]).transform(String)],
  number: [
    z.number(),
    z
      .string()
      .regex(/^-?[\d.]+$/)
      .transform(Number),
  ],
  checkbox: [z.boolean(), z.string().transform(Boolean)],
  date: [z.union([z.iso.date(), z.iso.datetime()]), z.never()],
  multipleSelects: [z.array(z.string()), z.string().transform((text) => [text])],
  formula: [z.never(), z.never()],
};

/** A base with one table. */
export class AirtableBase extends Account {
  readonly id = `app${randomId(7)}`;
  readonly tableId = `tbl${randomId(7)}`;
  tableName = 'Leads';
  fields: Record<string, FieldType> = { 'Waybill ID': 'text', Name: 'text', Email: 'text' };
  readonly records: { id: string; fields: Cells }[] = [];
  /** Turn it off to send faster than Airtable allows. */
  limitsRate = true;
  monthlyCallsUsedUp = false;
  refusesUntil = 0;

  constructor(name: string) {
    super(name, `pat${randomId(7)}.`, [WRITE]);
  }

  /** As a browser shows it. */
  get address(): string {
    return `https://airtable.com/${this.id}/${this.tableId}/viw${this.tableId.slice(3)}?blocks=hide`;
  }

  typeOf(name: string): FieldType {
    const type = Object.hasOwn(this.fields, name) ? this.fields[name] : undefined;
    if (!type) throw unprocessable('UNKNOWN_FIELD_NAME', `Unknown field name: "${name}"`);
    return type;
  }
}

function cellsOf(base: AirtableBase, given: Cells, typecast: boolean): Cells {
  const cells = Object.entries(given).map(([name, value]): [string, unknown] => {
    const type = base.typeOf(name);
    const [exact, cast] = CELLS[type];
    const cell = (typecast ? exact.or(cast) : exact).nullable().safeParse(value);
    if (cell.success) return [name, cell.data];
    const why = type === 'formula' ? 'a value because the field is computed' : 'the provided value';
    throw unprocessable('INVALID_VALUE_FOR_COLUMN', `Field "${name}" cannot accept ${why}`);
  });
  return Object.fromEntries(cells);
}

function matchOf(base: AirtableBase, cells: Cells, mergeOn: string[]) {
  if (mergeOn.some((name) => base.typeOf(name) === 'formula' || cells[name] === undefined))
    throw unprocessable('INVALID_VALUE_FOR_COLUMN', 'Record must include columns to merge on');
  const matches = base.records.filter(({ fields }) => mergeOn.every((name) => fields[name] === cells[name]));
  if (matches.length > 1)
    throw unprocessable(
      'INVALID_VALUE_FOR_COLUMN',
      'Cannot update more than one record for fields to merge on',
    );
  return matches[0];
}

/** Airtable's route that updates several records, with `performUpsert`. */
export class AirtableSimulator extends Service<AirtableBase> {
  /** The settings that point Waybill here. */
  get env(): Record<string, string> {
    return { WAYBILL_AIRTABLE_BASE_URL: this.url };
  }

  rateLimited(): Reply {
    return {
      status: 429,
      body: { errors: [{ error: 'RATE_LIMIT_REACHED', message: 'Rate limit exceeded.' }] },
    };
  }

  protected newAccount(name: string): AirtableBase {
    return new AirtableBase(name);
  }

  protected accountOf(request: Request): AirtableBase | undefined {
    return this.accounts.find(({ tokens }) => tokens.has(bearerOf(request) ?? ''));
  }

  protected route(request: Request): Reply {
    const [, baseId, table = ''] = ROUTE.exec(request.path) ?? [];
    if (!baseId || !['PATCH', 'PUT'].includes(request.method))
      return { status: 404, body: { error: 'NOT_FOUND' } };
    const base = this.accountOf(request);
    const grant = base?.tokens.get(bearerOf(request) ?? '')?.grant;
    if (!base || !grant || grant.revoked)
      return error(401, 'AUTHENTICATION_REQUIRED', 'Authentication required');
    const isTable = [base.tableId, base.tableName].includes(decodeURIComponent(table));
    if (baseId !== base.id || !isTable || !grant.scopes.includes(WRITE))
      return error(
        403,
        'INVALID_PERMISSIONS_OR_MODEL_NOT_FOUND',
        'Invalid permissions, or the requested model was not found.',
      );
    if (base.monthlyCallsUsedUp)
      return {
        status: 429,
        body: {
          errors: [
            { error: 'PUBLIC_API_BILLING_LIMIT_EXCEEDED', message: 'API billing plan limit exceeded.' },
          ],
        },
      };
    if (base.limitsRate && base.spend('requests', 5, 1) > 0) base.refusesUntil = Date.now() + PENALTY_MS;
    return base.refusesUntil > Date.now() ? this.rateLimited() : this.upsert(base, request);
  }

  private upsert(base: AirtableBase, { method, body }: Request): Reply {
    const given = upsertSchema.safeParse(body).data;
    if (!given) return error(422, 'INVALID_REQUEST_UNKNOWN', 'Invalid request: parameter validation failed.');
    const writes = given.records.map(({ fields }) => {
      const cells = cellsOf(base, fields, given.typecast);
      return { cells, match: matchOf(base, cells, given.performUpsert.fieldsToMergeOn) };
    });
    const reply = { records: [] as object[], createdRecords: [] as string[], updatedRecords: [] as string[] };
    for (const { cells, match } of writes) {
      const record = match ?? { id: `rec${randomId(7)}`, fields: {} };
      const all = Object.entries({ ...(method === 'PATCH' && record.fields), ...cells });
      record.fields = Object.fromEntries(all.filter(([, value]) => value !== null && value !== ''));
      if (!match) base.records.push(record);
      reply.records.push(record);
      reply[match ? 'updatedRecords' : 'createdRecords'].push(record.id);
    }
    return { body: reply };
  }
}
