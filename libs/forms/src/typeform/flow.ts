// Walks the stops in order, and gives each question its condition and points, and each ending its formula.
import { FORM_LIMITS, takesAnswer, type Conditional, type Field } from '@waybill/domain';
import { ownTurn } from '@waybill/runtime';
import { translate, Untranslatable, type Scope } from './comparisons';
import { all, ALWAYS, any, NEVER, not, test, type Formula } from './formula';
import { forwardOrder, jumpsOf } from './order';
import { Paths, type Stretch } from './paths';
import type { Report } from './report';
import { quizVariables, type Action, type Screen, type Typeform } from './source';
import type { Placed } from './steps';
import type { Layout, Stop } from './stops';
import { earningsOf, MOST_POINTS, placeOnField, scoreVariable, totalIs, type Earning } from './tallies';
import { cut, keyFrom, nameOf, type Names } from './text';
import { ConditionWriter } from './writer';

const HELPERS =
  'Hidden fields were added for logic or points that an ordinary question cannot hold. Responses show them as “yes”.';

const QUIZ = 'The counts of this outcome quiz were left out. Give each ending its condition under Outcomes.';

/** What tests the score cannot be shortened, so each further jump would repeat all of it. */
const MOST_UNMATCHED = 100;

/** Who comes to an ending. */
export interface Arrival {
  screen: Screen | undefined;
  when: Formula;
}

export class Flow {
  readonly placed: Placed[] = [];
  readonly writer: ConditionWriter;
  /** Whether a jump or a calculation was left out. */
  isIncomplete = false;
  private readonly paths = new Paths();
  private readonly order: Stop[];
  private readonly places: Map<Stop | undefined, number>;
  private readonly next: Map<Stop, Stop | undefined>;
  /** Without any, the form ends on Typeform's stock screen. */
  private readonly screens: (Screen | undefined)[];
  private readonly fields = new Map<string, Field>();
  private readonly written = new Map<Stretch, Conditional>();
  private readonly score: unknown;
  private readonly quizVariables: Set<unknown>;
  /** By variable. Null once a calculation of it has been left out. */
  private readonly tallies = new Map<unknown, Earning[] | null>();

  constructor(
    private readonly form: Typeform,
    private readonly layout: Layout,
    keys: Names,
    private readonly report: Report,
  ) {
    this.order = forwardOrder(layout, report);
    this.places = new Map(this.order.map((stop, place) => [stop, place]));
    this.next = new Map(layout.stops.map((stop, index) => [stop, layout.stops[index + 1]]));
    this.screens = form.thankyou_screens.length > 0 ? form.thankyou_screens : [undefined];
    this.score = scoreVariable(form);
    this.quizVariables = quizVariables(form);
    this.writer = new ConditionWriter(keys, (field) => {
      this.placed.push({ field });
      report.add('changed', HELPERS, field.key);
    });
  }

  async run(): Promise<Arrival[]> {
    for (const field of this.layout.hidden.values()) this.place({ field });
    this.startVariables();
    const lastToCount = this.order.findLastIndex(
      (stop) => stop.question || stop.actions.length > jumpsOf(stop).length,
    );
    for (const [place, stop] of this.order.entries()) {
      // The caller tries again with fewer questions, or gives up.
      if (this.placed.length > 2 * FORM_LIMITS.fields) break;
      if (place % 10 === 0) await ownTurn();
      const stretch = this.paths.arrive(place, this.order[place - 1]?.page === stop.page);
      this.ask(stop, stretch);
      for (const action of stop.actions.filter((each) => each.action !== 'jump')) {
        await ownTurn();
        this.calculate(action, stop, stretch);
      }
      await this.jump(stop, place, stretch, place >= lastToCount);
    }
    return this.screens.map((screen, index) => ({
      screen,
      when: this.paths.takenTo(this.order.length + index),
    }));
  }

  private place(placed: Placed): void {
    this.placed.push(placed);
    if (takesAnswer(placed.field)) this.fields.set(placed.field.key, placed.field);
  }

  private startVariables(): void {
    const { report, score } = this;
    if (this.form.outcome.choices.length > 0) {
      report.add('logic', QUIZ);
      this.isIncomplete = true;
    }
    if (score !== 'score')
      report.add('changed', 'This variable became the score.', nameOf({ ref: String(score) }));
    for (const [name, start] of Object.entries(this.form.variables)) {
      const isNumber = typeof start === 'number' && Math.abs(start) <= MOST_POINTS;
      if (!isNumber) this.tallies.set(name, null);
      else if (start !== 0) this.earn(name, { when: ALWAYS, points: start }, 'the start');
      // Every Typeform has these two, whether it uses them or not.
      const isStock = start === 0 && (name === 'score' || name === 'price');
      if (!isNumber || (name !== score && !isStock)) this.reportUnstored(name);
    }
  }

  private reportUnstored(name: unknown): void {
    if (this.quizVariables.has(name)) return;
    const message = 'Waybill has one score and no other variables, so these are not stored with a response.';
    this.report.add('left_out', message, nameOf({ ref: String(name) }));
  }

  private ask({ question, page, name }: Stop, stretch: Stretch): void {
    if (!question) return;
    const { field } = question;
    const logic = this.written.get(stretch) ?? this.logicOf(stretch);
    this.written.set(stretch, logic);
    if (stretch.reached === NEVER)
      this.report.add(
        'logic',
        'No path leads to these questions. They are kept, with a condition that never holds.',
        name,
      );
    this.place({ field, page, logic });
    if (takesAnswer(field)) this.paths.ask(stretch, field);
  }

  private logicOf({ reached, skipped }: Stretch): Conditional {
    if (reached === ALWAYS) return {};
    if (reached !== NEVER)
      return skipped ? { hideIf: this.writer.write(skipped) } : { showIf: this.writer.write(reached) };
    const [key = this.writer.helper(undefined, 'logic_helper', 'Logic helper').key] = this.fields.keys();
    const conditions = (['answered', 'not_answered'] as const).map((operator) => ({
      type: 'answer' as const,
      key,
      operator,
    }));
    return { showIf: { type: 'all', conditions } };
  }

  /** With `isFinal` no question and no points follow, so an outcome can test the score itself. */
  private scope({ name }: Stop, isFinal = false): Scope {
    return {
      layout: this.layout,
      isPassed: ({ key }) => this.fields.has(key),
      note: (message) => this.report.add('logic', message, name),
      variable: (variable, operator, value) => {
        const earnings = this.tallies.get(variable);
        if (earnings === null) throw new Untranslatable('it tests a variable that Waybill cannot calculate');
        return isFinal && variable === this.score
          ? test({ type: 'score', operator, value })
          : totalIs(earnings ?? [], operator, value, (formula) => this.paths.short(formula));
      },
    };
  }

  /** Gives false if it had to be left out. */
  private attempt(what: string, { name }: Stop, work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      if (!(error instanceof Untranslatable)) throw error;
      this.report.add('logic', `${what} was left out, because ${error.message}.`, name);
      this.isIncomplete = true;
      return false;
    }
  }

  private calculate(action: Action, stop: Stop, stretch: Stretch): void {
    const variable = action.details.target?.value;
    const isDone = this.attempt('A calculation', stop, () => {
      const scope = this.scope(stop);
      const earnings = earningsOf(action, this.layout, scope.isPassed);
      const guard = translate(action.condition, scope);
      for (const { when, points } of earnings)
        this.earn(
          variable,
          { when: this.paths.passed(stretch, stop.question?.field, all(guard, when)), points },
          stop.name,
        );
    });
    if (!isDone) this.tallies.set(variable, null);
    if (variable !== this.score && variable !== undefined) this.reportUnstored(variable);
  }

  private earn(variable: unknown, earning: Earning, at: string): void {
    const { when, points } = earning;
    if (when === NEVER || points === 0) return;
    if (!this.tallies.has(variable)) this.tallies.set(variable, []);
    this.tallies.get(variable)?.push({ when: this.paths.short(when), points });
    if (variable !== this.score || placeOnField(earning, this.fields)) return;
    const showIf = when === ALWAYS ? undefined : this.writer.write(when);
    const helper = this.writer.helper(showIf, `points_${keyFrom(at)}`, cut(`Points for ${at}`, 100));
    helper.points = (helper.points ?? 0) + points;
  }

  private targetOf({ details: { to } }: Action, from: number): number {
    if (to?.type === 'outcome')
      throw new Untranslatable('Waybill does not pick the ending that most answers point to');
    const screen = to?.type === 'thankyou' ? this.screens.findIndex((each) => each?.ref === to.value) : -1;
    const place = screen < 0 ? this.places.get(this.layout.byRef.get(to?.value)) : this.order.length + screen;
    if (place === undefined)
      throw new Untranslatable('it leads to a question or an ending that is not in the file');
    if (place <= from) throw new Untranslatable('it leads back, and Waybill asks no question twice');
    return place;
  }

  private async jump(stop: Stop, place: number, stretch: Stretch, isFinal: boolean): Promise<void> {
    const guards = new Map<number, Formula[]>();
    const add = (to: number, guard: Formula) => guards.set(to, [...(guards.get(to) ?? []), guard]);
    // The first jump that matches is taken.
    let unmatched = ALWAYS;
    for (const action of jumpsOf(stop)) {
      if (unmatched === NEVER) break;
      await ownTurn();
      this.attempt('A jump', stop, () => {
        if (unmatched.size > MOST_UNMATCHED && unmatched.kind !== 'among')
          throw new Untranslatable('too many jumps before it test the score');
        const to = this.targetOf(action, place);
        const guard = translate(action.condition, this.scope(stop, isFinal));
        add(to, all(unmatched, guard));
        unmatched = this.paths.short(all(unmatched, not(guard)));
      });
    }
    // After the last question comes the first ending.
    add(Math.max(this.places.get(this.next.get(stop)) ?? this.order.length, place + 1), unmatched);
    const live = [...guards].filter(([, each]) => each.some((guard) => guard !== NEVER));
    for (const [to, each] of live) {
      if (live.length > 1) await ownTurn();
      this.paths.leave(stretch, stop.question?.field, live.length === 1 ? ALWAYS : any(...each), to);
    }
  }
}
