import { sampleBookingChange } from '@waybill/contracts';
import { SAMPLE_RESPONDENT, type FormDefinition } from '@waybill/domain';
import { TemplateFailed } from './failure';
import { renderText } from './render';
import { samplePayload } from './sample-payload';
import { templateScope } from './scope';

/**
 * Gives the function that tries a text on sample answers, and tells of a filter that was given the wrong arguments.
 * The limits are left to each delivery, since they depend on its response.
 */
export function trialOn(definition: FormDefinition): (source: string) => string | undefined {
  const sample = {
    ...samplePayload(definition),
    respondent: SAMPLE_RESPONDENT,
    booking: sampleBookingChange(0),
  };
  const scope = templateScope(sample, '');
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
