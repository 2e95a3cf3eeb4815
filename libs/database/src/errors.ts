function codeOf(error: unknown): string {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? code : '';
}

/** The database undid this transaction to let another through; running it again is safe. */
export function lostARace(error: unknown): boolean {
  return ['40P01', '40001'].includes(codeOf(error));
}

export function isConnectionLost(error: unknown): boolean {
  return (
    /^(08...|57P0.|25P03|E(CONN\w+|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|HOSTUNREACH|NETUNREACH))$/.test(
      codeOf(error),
    ) ||
    // The PostgreSQL client gives these no code.
    (error instanceof Error &&
      /Connection terminated|not queryable|Query read timeout|timeout expired/.test(error.message))
  );
}

/** Another process held SQLite's write lock for too long. */
export function isBusy(error: unknown): boolean {
  return codeOf(error).startsWith('SQLITE_BUSY');
}

/** As a standby's are. */
export const READ_ONLY = '25006';

export function isReadOnly(error: unknown): boolean {
  return codeOf(error) === READ_ONLY;
}

/** The disk failed under a statement. That can be the whole disk, or the few pages of one row. */
export function isDiskFault(error: unknown): boolean {
  return /^(58...|SQLITE_IOERR.*)$/.test(codeOf(error));
}

/** The database cannot be reached or cannot write just now, whatever the request. */
export function isUnavailable(error: unknown): boolean {
  return (
    isConnectionLost(error) ||
    isReadOnly(error) ||
    isDiskFault(error) ||
    /^(53...|55P03|SQLITE_(FULL|BUSY|READONLY|CANTOPEN).*)$/.test(codeOf(error)) ||
    (error instanceof Error && /Timeout acquiring a connection|operation timed out/.test(error.message))
  );
}
