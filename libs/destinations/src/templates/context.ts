import { answerOf } from '@waybill/domain';
import { Context, Drop, toValue, type Liquid } from 'liquidjs';
import { COST, type Budget } from './budget';

export const LOOP_NAMES = ['index', 'index0', 'rindex', 'rindex0', 'first', 'last', 'length'];

/** What the contexts of one rendering share. */
export interface Rendering {
  budget: Budget;
  /** The most that one tag or placeholder of this template costs, apart from the values that it handles. */
  stepCost: number;
  /** Turns a placeholder's value into the text to write. */
  print(value: unknown): string;
  /** What the filter that is running has asked for, in characters. Null outside a filter. */
  allocated: number | null;
}

/** LiquidJS's own limits go by the clock and miss some ways to grow, so its hooks for them charge our budget. */
export class MeteredContext extends Context {
  constructor(
    names: object,
    liquid: Liquid,
    readonly rendering: Rendering,
  ) {
    const { budget, stepCost } = rendering;
    const allocate = (count: number) => {
      if (!(count > 0)) return;
      // Outside a filter, only a range allocates.
      if (rendering.allocated === null) budget.spend(count * COST.step);
      else budget.requireRoom((rendering.allocated += count));
    };
    super(
      names,
      liquid.options,
      { sync: true },
      {
        liquid,
        memoryLimit: { use: allocate } as Context['memoryLimit'],
        renderLimit: { check: () => budget.spend(stepCost) } as Context['renderLimit'],
      },
    );
  }

  override spawn(names = {}): Context {
    this.rendering.budget.spend(COST.step);
    return new MeteredContext(names, this.liquid as Liquid, this.rendering);
  }

  override readProperty(owner: Context['environments'], key: string | number | Drop): unknown {
    const value = this.member(owner, toValue(key));
    this.rendering.budget.spend(COST.lookup);
    this.rendering.budget.spendOn(value);
    return value;
  }

  /** Only data: LiquidJS would open a loop's prototype, and count the answers for an unanswered `answers.size`. */
  private member(owner: unknown, key: unknown): unknown {
    if (typeof key !== 'string' && typeof key !== 'number') return undefined;
    if (owner instanceof Drop)
      return LOOP_NAMES.includes(String(key)) ? super.readProperty(owner, key) : undefined;
    if (typeof owner === 'string' || Array.isArray(owner)) return super.readProperty(owner as object, key);
    if (typeof owner !== 'object' || owner === null) return undefined;
    const isShortTag = owner === (this.environments as { utm?: object }).utm && !Object.hasOwn(owner, key);
    return answerOf(owner as Record<string, unknown>, isShortTag ? `utm_${key}` : String(key));
  }
}
