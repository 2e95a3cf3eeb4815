import { sampleBookingChange } from '@waybill/contracts';
import { sampleAnswers, type FormDefinition } from '@waybill/domain';
import { TemplateFailed } from './failure';
import { renderText } from './render';
import { templateScope } from './scope';

/**
 * Gives the function that tries a text on sample answers, and tells of a filter that was given the wrong arguments.
 * The limits are left to each delivery, since they depend on its response.
 */
export function trialOn(definition: FormDefinition): (source: string) => string | undefined {
  const scope = templateScope(
    {
      key: 'sample',
      test: false,
      phase: 'complete',
      submittedAt: 0,
      form: { id: 'sample', name: 'Sample' },
      definition,
      submission: { id: 'sample', sessionId: 'sample', score: 0, outcome: null },
      answers: sampleAnswers(definition),
      utm: {},
      booking: sampleBookingChange(0),
    },
    '',
  );
  return (source) => {
    try {
      renderText(source, scope, { escape: 'none' });
      return undefined;
    } catch (error) {
      if (!(error instanceof TemplateFailed)) throw error;
      return error.detail && `A filter cannot work like this: ${error.detail.replace(/\.?$/, '.')}`;
    }
  };
}
