// A Typeform as a flat list of the places that a respondent can be at.
import { FORM_LIMITS, type Field, type Step } from '@waybill/domain';
import { reportQuestionLeftovers } from './leftovers';
import { convertQuestion, type Converted, type QuestionContext } from './questions';
import type { Action, Question, Term, Typeform } from './source';
import { cut, keyFrom, LINE, nameOf, PARAGRAPH, richText } from './text';

export type Page = Pick<Step, 'title' | 'description'>;

/** A question, or a place without one: the form's start, a group's start or end, or a question that was left out. */
export interface Stop {
  name: string;
  /** Stops with the same page share a step. */
  page: Page;
  question?: Converted;
  /** Taken on leaving it. */
  actions: Action[];
}

export interface Layout {
  stops: Stop[];
  byRef: Map<unknown, Stop>;
  hidden: Map<unknown, Field>;
}

const TOO_MANY_FIELDS = `A form has at most ${FORM_LIMITS.fields} fields, so these were left out and respondents skip them.`;

function refusalsIn({ vars }: Term): unknown[] {
  return vars.some(({ value }) => value === false)
    ? vars.map(({ value }) => value)
    : vars.flatMap(refusalsIn);
}

/** `room` is how many fields the questions may take. */
export function layOut(form: Typeform, room: number, given: Omit<QuestionContext, 'refusable'>): Layout {
  const { report, keys } = given;
  const conditions = form.logic.flatMap(({ actions }) => actions.map(({ condition }) => condition));
  const context = { ...given, refusable: new Set(conditions.flatMap(refusalsIn)) };
  const start: Stop = { name: 'The start of the form', page: {}, actions: [] };
  const layout: Layout = { stops: [start], byRef: new Map(), hidden: new Map() };
  /** Where the logic of each ref runs. */
  const exits = new Map<unknown, Stop>();

  function fits(name: string): boolean {
    if (--room < 0) report.add('logic', TOO_MANY_FIELDS, name);
    return room >= 0;
  }

  for (const name of new Set(form.hidden)) {
    const label = nameOf({ ref: name });
    if (!fits(label)) continue;
    const key = keys.claim(/^[a-z][\w.-]{0,89}$/i.test(name) ? name : keyFrom(label));
    layout.hidden.set(name, { key, type: 'hidden', label, prefill: key === name ? undefined : label });
  }
  if (form.hidden.length > 0)
    report.add('changed', 'Links fill in hidden fields after a “?”, as in ?name=value, and not after a “#”.');

  /** The parts of a matrix, an address and the like are one screen, whose logic runs at its `end`. */
  function add(question: Question, within?: { page: Page; end?: Stop }): void {
    const { ref, type, title, properties } = question;
    const name = nameOf(question);
    const stop: Stop = { name, page: within?.page ?? {}, actions: [] };
    layout.stops.push(stop);
    let exit = stop;
    if (properties.fields.length > 0 || type === 'group') {
      const own = richText(title, LINE, name, report);
      const description = richText(properties.description, PARAGRAPH, name, report);
      // Within a group it is a step of its own, which must not cost the group its heading.
      const page = {
        title: cut([within?.page.title, own].filter(Boolean).join(' · '), LINE) || undefined,
        description:
          cut([within?.page.description, description].filter(Boolean).join('\n\n'), PARAGRAPH) || undefined,
      };
      exit = { name, page, actions: [] };
      if (type === 'matrix')
        report.add('changed', 'A matrix became a step with a question for each row.', name);
      if (properties.fields.length === 0) report.add('left_out', 'An empty group was left out.', name);
      for (const part of properties.fields) add(part, { page, end: type === 'group' ? undefined : exit });
      layout.stops.push(exit);
      reportQuestionLeftovers(question, name, report);
    } else {
      const converted = room > 0 ? convertQuestion(question, context) : undefined;
      if ((converted || room <= 0) && fits(name)) {
        stop.question = converted;
        reportQuestionLeftovers(question, name, report);
      }
    }
    if (ref === undefined || layout.byRef.has(ref)) return;
    layout.byRef.set(ref, stop);
    exits.set(ref, within?.end ?? exit);
  }
  for (const question of form.fields) add(question);

  for (const { type, ref, actions } of form.logic) {
    const stop = type === 'hidden' ? start : exits.get(ref);
    if (stop) stop.actions.push(...actions);
    else report.add('logic', 'Logic of a question that is not in the file was left out.', nameOf({ ref }));
  }
  return layout;
}
