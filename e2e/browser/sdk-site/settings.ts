/** What a test asks of the page, in either framework. */
export interface Settings {
  options: { server: string; form: string };
  readyMade?: boolean;
  popup?: { server: string; form: string };
  /** The page lays these questions out by hand, and `seats` with a stepper of its own. */
  keys?: string[];
  /** Passed on by an inline function. */
  token?: string;
  /** Tells which render a callback came from. */
  tag?: string;
}

export function report(...event: unknown[]) {
  (globalThis.reported ??= []).push(event);
}
