import { sampleAnswers, sampleVisit, type FormDefinition } from '@waybill/domain';
import type { Payload } from '../kind';

/** As long as the ids in a response's link. */
const ID = '00000000-0000-0000-0000-000000000000';

/** A response to try settings on when they are saved. */
export function samplePayload(definition: FormDefinition): Payload {
  return {
    key: ID,
    test: false,
    phase: 'complete',
    submittedAt: 0,
    form: { id: ID, name: 'Sample' },
    definition,
    submission: { id: ID, sessionId: ID, score: 0, outcome: null },
    answers: sampleAnswers(definition),
    utm: {},
    ...sampleVisit(definition),
  };
}
