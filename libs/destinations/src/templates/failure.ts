import type { Problem } from '@waybill/domain';

const ADVICE = 'Correct the template in Settings, then retry. A retry uses the corrected template.';

/** A response that a template cannot be filled with. Trying again changes nothing until the template does. */
export class TemplateFailed extends Error {
  readonly problem: Problem;

  /** `detail` may quote an answer, so it must reach no alert. */
  constructor(
    code: string,
    summary: string,
    readonly detail?: string,
  ) {
    super(summary);
    this.problem = { code: `template_${code}`, summary, advice: ADVICE };
  }
}

export class TooLarge extends TemplateFailed {
  constructor(summary = 'The template makes too much text of this response, so nothing was sent.') {
    super('too_large', summary);
  }
}
