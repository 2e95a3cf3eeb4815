const RESPONSE_ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

/** Of a pasted response id, link or delivery key. If no response has it, it may be somebody's answer. */
export function pastedId(typed: string): string | undefined {
  return RESPONSE_ID.exec(typed.split('/submissions/').at(-1) ?? '')?.[0].toLowerCase();
}
