import type { Conditional, Field, Step } from '@waybill/domain';
import type { Page } from './stops';

export interface Placed {
  field: Field;
  /** A hidden field has none. */
  page?: Page;
  logic?: Conditional;
}

const isConditional = ({ showIf, hideIf }: Conditional) => Boolean(showIf ?? hideIf);

function stepOf(placed: Placed[]): Step {
  const [first] = placed;
  const isShared = placed.every(({ logic }) => logic === first?.logic);
  const fields = placed.map(({ field, logic }) => (isShared ? field : { ...field, ...logic }));
  return { ...first?.page, fields, ...(isShared && first?.logic) };
}

/** A step for each question or group. Hidden fields stay in order, and out of steps that can be skipped. */
export function stepsOf(placed: Placed[]): Step[] {
  const steps: Step[] = [];
  let [page, hidden]: [Placed[], Placed[]] = [[], []];
  let before: Field[] = [];
  function close(): void {
    const step = page.length > 0 ? stepOf(page) : undefined;
    const host = step && !isConditional(step) ? undefined : steps.at(-1);
    if (step && !isConditional(step)) step.fields.unshift(...before);
    else if (host && !isConditional(host)) host.fields.push(...before);
    else if (before.length > 0) steps.push({ fields: before });
    if (step) steps.push(step);
    [page, before, hidden] = [[], hidden.map(({ field }) => field), []];
  }
  for (const each of placed) {
    if (!each.page) {
      hidden.push(each);
      continue;
    }
    if (each.page !== page[0]?.page) close();
    page.push(...hidden.splice(0), each);
  }
  close();
  close();
  return steps;
}
