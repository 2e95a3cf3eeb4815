// Work is counted rather than timed, so a template that passes once passes on a busy machine too.
import { TEMPLATE_LIMITS } from '@waybill/contracts';
import { TemplateFailed, TooLarge } from './failure';

/** In units of one character passed through a filter, which takes some nanoseconds. */
export const COST = { step: 200, lookup: 20, item: 50, sourceCharacter: 10, dateCharacter: 2000 };

const { outputCharacters, outputPerCharacter, work, workPerCharacter } = TEMPLATE_LIMITS;

/** What all the templates of one attempt may use. It grows with the response, so that none is too large to send. */
export class Budget {
  private constructor(
    private workLeft: number,
    /** The most characters in a body, or in a value on the way to one. */
    readonly longest: number,
  ) {}

  static forResponse(characters: number): Budget {
    return new Budget(
      work + workPerCharacter * characters,
      outputCharacters + outputPerCharacter * characters,
    );
  }

  /** For the renderings that search for a length that fits. */
  forFitting(): Budget {
    return new Budget(this.workLeft + 6 * work, this.longest);
  }

  spend(units: number): void {
    if (units > 0 && (this.workLeft -= units) < 0)
      throw new TemplateFailed(
        'too_slow',
        'The template takes too much work for this response, so nothing was sent.',
      );
  }

  /** Charges for going through a value once. An object in it counts as an item: only `json` looks inside. */
  spendOn(value: unknown): void {
    if (typeof value === 'string') return this.spend(value.length);
    if (!Array.isArray(value)) return;
    this.spend(value.length * COST.item);
    for (const item of value) this.spendOn(item);
  }

  /** V8 searches in linear time only for the last 250 characters of what is sought. */
  spendOnSearch(text: unknown, sought: unknown): void {
    this.spend(lengthOf(text) * Math.max(0, lengthOf(sought) - 250));
  }

  requireRoom(characters: number): void {
    if (characters > this.longest) throw new TooLarge();
  }
}

function lengthOf(value: unknown): number {
  if (Array.isArray(value)) return value.reduce((sum: number, item) => sum + 1 + lengthOf(item), 0);
  return typeof value === 'string' ? value.length : 15;
}
