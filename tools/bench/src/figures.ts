/** One line of the report. */
export interface Figure {
  work: string;
  unit: string;
  measured: number;
  baseline?: number;
  /** On the ratio where there is a baseline, else on the measurement itself. */
  target?: { atLeast: number } | { atMost: number };
}

export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.ceil(share * sorted.length) - 1] ?? NaN;
}

export const median = (values: number[]): number => percentile(values, 0.5);

const judged = ({ measured, baseline = 1 }: Figure) => measured / baseline;

/** Of an odd number of figures, the one with the middle ratio. */
export function middleOf(figures: Figure[]): Figure[] {
  const middle = (figures.length - 1) / 2;
  return figures.toSorted((a, b) => judged(a) - judged(b)).slice(middle, middle + 1);
}

/** Runs three times, and keeps for each line the run with the middle ratio. */
export async function medianOfThree(run: () => Promise<Figure[]>): Promise<Figure[]> {
  const runs = [await run(), await run(), await run()] as const;
  return runs[0].flatMap((_, line) => middleOf(runs.flatMap((figures) => figures[line] ?? [])));
}

const digits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export const TABLE_HEAD = '| Work | Measured | Baseline | Ratio | Target |\n| --- | --- | --- | --- | --- |';

function verdict(value: number, target: Figure['target']): string {
  if (!target) return '';
  const [wording, met] =
    'atLeast' in target
      ? [`≥ ${target.atLeast}`, value >= target.atLeast]
      : [`≤ ${target.atMost}`, value <= target.atMost];
  return met ? wording : `${wording}, **missed**`;
}

export function tableRow(figure: Figure): string {
  const { work, unit, measured, baseline, target } = figure;
  const against =
    baseline === undefined ? ['', ''] : [`${digits.format(baseline)} ${unit}`, digits.format(judged(figure))];
  const cells = [work, `${digits.format(measured)} ${unit}`, ...against, verdict(judged(figure), target)];
  return `| ${cells.join(' | ')} |`;
}
