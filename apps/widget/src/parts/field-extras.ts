import { takesOther, type Field } from '@waybill/domain';
import type { Control, ControlProps, CreateControl } from '../controls/control';
import { withOther } from '../controls/shared/other';
import { withScaleLabels } from '../controls/shared/scale-labels';
import type { BuiltStep, FollowSnapshot } from './view-part';

export { default as css } from '../styles/field-extras.css?inline';

export function extendControl(create: CreateControl, props: ControlProps): Control {
  return takesOther(props.field) ? withOther(create, props) : withScaleLabels(create(props), props.field);
}

/** Pairs are made anew as logic shows and hides questions, so that none is left beside a gap. */
function pairUp(rows: Map<Field, HTMLElement>): void {
  let waiting: HTMLElement | undefined;
  for (const [field, row] of rows) {
    row.classList.remove('half');
    if (row.hidden) continue;
    if (field.halfWidth && waiting) for (const each of [waiting, row]) each.classList.add('half');
    waiting = field.halfWidth && !waiting ? row : undefined;
  }
}

export function extendStep({ element, rows, questions }: BuiltStep): FollowSnapshot {
  element.querySelector('.fields')?.classList.toggle(
    'paired',
    [...rows.keys()].some((field) => field.halfWidth),
  );
  return () => {
    pairUp(rows);
    for (const question of questions) {
      const [box, error] = ['.other-text', '.error'].map((name) => question.element.querySelector(name));
      box?.setAttribute('aria-invalid', String(Boolean(error)));
      box?.setAttribute('aria-describedby', error?.id ?? '');
    }
  };
}
