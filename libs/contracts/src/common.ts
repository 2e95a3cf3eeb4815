import { httpUrl } from '@waybill/domain';
import { z } from 'zod';
import type { FieldProblem, ProblemDetails } from './replies/problems';

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** A refusal names this many at most. */
export const MOST_FIELD_PROBLEMS = 200;

/** A request that we turn down for a reason the caller can act on. The API renders it as problem details. */
export class Refusal extends Error {
  constructor(
    readonly status: 400 | 401 | 403 | 404 | 409 | 410 | 413 | 415 | 429 | 503 | 507,
    detail: string,
    readonly extras: Pick<ProblemDetails, 'errors' | 'form' | 'goneFiles'> & {
      retryAfterSeconds?: number;
    } = {},
  ) {
    super(detail);
  }

  static notFound(what: string): Refusal {
    return new Refusal(404, `There is no such ${what}.`);
  }

  static invalid(errors: FieldProblem[]): Refusal {
    const named = errors.slice(0, 5).map(({ field, message }) => (field ? `${field}: ${message}` : message));
    return new Refusal(400, named.join(' '), { errors: errors.slice(0, MOST_FIELD_PROBLEMS) });
  }

  static invalidField(field: string, message: string): Refusal {
    return Refusal.invalid([{ field, message }]);
  }
}

export const idSchema = z.guid('Must be a UUID.').toLowerCase();

/** A domain such as `münchen.example` is kept as DNS spells it, so that either spelling names the same person. */
function withAsciiDomain(address: string): string {
  return address.replace(/(?<=@)[\p{L}\p{M}\p{N}.-]+$/u, (domain) =>
    /\P{ASCII}/u.test(domain) ? (httpUrl(`http://${domain}`)?.hostname ?? domain) : domain,
  );
}

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .overwrite(withAsciiDomain)
  .max(254)
  .pipe(z.email('Enter an email address.'));

export function nameSchema(longest = 200) {
  return z.string().trim().min(1, 'Enter a name.').max(longest, `Use at most ${longest} characters.`);
}

export const pageQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z.string().max(200).optional().describe('The `nextCursor` of the page before.'),
});
export type PageQuery = z.output<typeof pageQuerySchema>;

interface SchemaIssue {
  message: string;
  path?: readonly (PropertyKey | { key: PropertyKey })[];
  /** What is wrong with a record's key, which zod nests inside a vaguer issue. */
  issues?: readonly { message: string }[];
}

export function toFieldProblems(issues: readonly SchemaIssue[], under: string[] = []): FieldProblem[] {
  return issues.slice(0, MOST_FIELD_PROBLEMS).map(({ path = [], message, issues: nested }) => ({
    field: [...under, ...path.map((part) => String(typeof part === 'object' ? part.key : part))].join('.'),
    message: nested?.[0]?.message ?? message,
  }));
}

/** A box that was left blank means none. */
export function blankAsNull<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess(
    (typed) => (typeof typed === 'string' && !typed.trim() ? null : typed),
    schema.nullable(),
  );
}
