import type { Insights } from '@waybill/contracts';
import { count } from '../../format/numbers';
import { percent } from './words';

export interface Stage {
  label: string;
  count: number;
  /** The part of the count that came without a counted visit. */
  unvisited?: number;
  note?: string;
  /** It is a detail of the stage above. */
  indented?: boolean;
  /** More were lost on the way here than to any other stage. */
  worst?: boolean;
}

/** Up to Completed. A loss is told only between two stages that the same people had to pass. */
function visitStages({ views, starts, steps, completions, visitCompletions }: Insights): Stage[] {
  const unvisited = completions - visitCompletions;
  if (views + starts === 0) return [{ label: 'Completed', count: completions }];

  let before = views;
  const losses = new Map<Stage, number>();
  function passed(stage: Stage, arrived = stage.count): Stage {
    const lost = before - arrived;
    const loss = lost > 0 && `${count(lost)} left before this (${percent(lost, before)})`;
    before = arrived;
    losses.set(stage, lost);
    return Object.assign(stage, { note: [loss, stage.note].filter(Boolean).join(' · ') });
  }

  const stages = [
    { label: 'Viewed', count: views },
    passed({ label: 'Started', count: starts }),
    ...(steps.length > 1 ? steps : []).map((step, place) => {
      const label = `Step ${place + 1}${step.title && `: ${step.title}`}`;
      const stage = { label, count: step.reached, indented: true };
      if (step.conditional) return { ...stage, note: 'Shown only to some' };
      if (step.starts < starts) return { ...stage, note: 'Not in every version' };
      // It came earlier in another version, so those whom it lost are counted already.
      return place > 0 && step.reached > before ? stage : passed(stage);
    }),
    passed(
      {
        label: 'Completed',
        count: completions,
        unvisited,
        note: unvisited > 0 ? `${count(unvisited)} came without a visit` : '',
      },
      visitCompletions,
    ),
  ];
  const [worst] = [...losses].filter(([, lost]) => lost > 0).sort(([, a], [, b]) => b - a);
  return stages.map((stage) => (stage === worst?.[0] ? { ...stage, worst: true } : stage));
}

export function stagesOf(insights: Insights, hasScheduler: boolean): Stage[] {
  const { completions, booked, delivered, destinations } = insights;
  const ofCompleted = (label: string, part: number): Stage => ({
    label,
    count: part,
    note: completions > 0 ? `${percent(part, completions)} of completed` : '',
  });
  const arrived = ofCompleted('Delivered', delivered);
  return [
    ...visitStages(insights),
    ...(hasScheduler || booked > 0 ? [ofCompleted('Booked', booked)] : []),
    destinations.length + delivered > 0
      ? arrived
      : { ...arrived, note: 'No destination takes complete responses' },
    ...(destinations.length > 1 ? destinations : []).map((destination) => ({
      ...ofCompleted(destination.label, destination.delivered),
      indented: true,
    })),
  ];
}
