import type { components } from './schema';

type FieldProblem = components['schemas']['FieldProblem'];
export type ProblemDetails = components['schemas']['ProblemDetails'];

/** A failed request, with a message fit to show. `status` is 0 when no reply came. */
export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(
    readonly status: number,
    message: string,
    readonly fields: FieldProblem[] = [],
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  /** A proxy in front of Waybill may answer with a page of its own, or with nothing. */
  static from({ status }: Response, body: Partial<ProblemDetails> | string | undefined): ApiError {
    const problem = typeof body === 'string' ? undefined : body;
    const bare = `The server answered ${status}. Try again${status === 429 ? ' in a minute' : ''}.`;
    return new ApiError(status, problem?.detail ?? bare, problem?.errors);
  }

  static unreachable(cause?: unknown): ApiError {
    return new ApiError(0, 'Waybill could not be reached. Check your connection and try again.', [], {
      cause,
    });
  }

  /** For a check made in the browser, so that a form shows it like one of the server's. */
  static invalidField(field: string, message: string): ApiError {
    return new ApiError(400, message, [{ field, message }]);
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof ApiError && statuses.includes(error.status);
}
