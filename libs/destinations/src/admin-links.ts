import type { Payload } from './kind';

export function responseLink({ form, submission }: Payload, publicUrl: string): string {
  return `${publicUrl}/forms/${form.id}/submissions/${submission.id}`;
}

/** Where a test leads, since it has no response to open. */
export function settingsLink({ form }: Payload, publicUrl: string): string {
  return `${publicUrl}/forms/${form.id}/settings`;
}
