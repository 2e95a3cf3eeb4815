import { sampleAnswers, type FormDefinition } from '@waybill/domain';
import type { Payload } from '../kind';
import { buildRequest } from '../request/build-request';
import type { RequestPlan } from '../request/plan';
import { TemplateFailed, TooLarge } from '../templates/failure';
import { templateScope } from '../templates/scope';

/** As long as the ids in a response's link. */
const ID = '00000000-0000-0000-0000-000000000000';

/** Whether a chat's message is too long however its answers are shortened, so that every delivery would fail. */
export function leavesNoRoom(plan: RequestPlan, definition: FormDefinition, publicUrl: string): boolean {
  const sample: Payload = {
    key: ID,
    test: false,
    // A partial response has a heading, which needs room too.
    phase: 'partial',
    submittedAt: 0,
    form: { id: ID, name: 'Sample' },
    definition,
    submission: { id: ID, sessionId: ID, score: 0, outcome: null },
    answers: sampleAnswers(definition),
    utm: {},
  };
  try {
    buildRequest(plan, templateScope(sample, publicUrl));
    return false;
  } catch (error) {
    if (error instanceof TemplateFailed) return error instanceof TooLarge;
    throw error;
  }
}
