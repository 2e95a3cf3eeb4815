import type { FormDefinition } from '@waybill/domain';
import type { Payload } from '../kind';
import { buildRequest } from '../request/build-request';
import type { RequestPlan } from '../request/plan';
import { TemplateFailed, TooLarge } from '../templates/failure';
import { samplePayload } from '../templates/sample-payload';
import { templateScope } from '../templates/scope';

/** Whether a chat's message is too long however its answers are shortened, so that every delivery would fail. */
export function leavesNoRoom(plan: RequestPlan, definition: FormDefinition, publicUrl: string): boolean {
  // A partial response has a heading, which needs room too.
  const sample: Payload = { ...samplePayload(definition), phase: 'partial', abandoned: true };
  try {
    buildRequest(plan, templateScope(sample, publicUrl));
    return false;
  } catch (error) {
    if (error instanceof TemplateFailed) return error instanceof TooLarge;
    throw error;
  }
}
