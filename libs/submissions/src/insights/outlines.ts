import { Injectable } from '@nestjs/common';
import { Database, type FormRecord } from '@waybill/database';
import { choicesOf, isHidden, plainLabel, takesAnswer, type FormDefinition } from '@waybill/domain';
import { FormVersions } from '@waybill/forms';
import { ownTurn } from '@waybill/runtime';
import { LRUCache } from 'lru-cache';
import { summarizedIn, type Summarized } from './answer-counts';

/** Labels by value: the live version's in its order, then those that were removed. */
export type Labels = Map<string, { label: string; earlier: boolean }>;

export interface OutlinedQuestion {
  type: Summarized['type'];
  key: string;
  label: string;
  earlier: boolean;
  labels: Labels;
  otherLabel?: string;
}

export interface OutlinedStep {
  title: string;
  conditional: boolean;
  /** Its place in each version that had it. */
  places: Map<number, number>;
}

/** What the tallies of all a form's versions are shown under. */
export interface Outline {
  steps: OutlinedStep[];
  /** By subject. */
  questions: Map<string, OutlinedQuestion>;
  outcomes: Labels;
}

function outlineSteps({ steps }: FormDefinition): OutlinedStep[] {
  return steps.map(({ title, fields, showIf, hideIf }) => {
    const shown = fields.filter((field) => !isHidden(field));
    return {
      title: plainLabel(title || ((shown.find(takesAnswer) ?? shown[0])?.label ?? '')),
      conditional: Boolean(showIf ?? hideIf) || shown.every((field) => field.showIf ?? field.hideIf),
      places: new Map(),
    };
  });
}

/** Steps have no ids. One is reached where the first of its fields that the other version has was shown. */
function placesIn(other: FormDefinition, live: FormDefinition): (number | undefined)[] {
  const places = new Map(other.steps.flatMap(({ fields }, place) => fields.map(({ key }) => [key, place])));
  return live.steps.map(({ fields }) =>
    fields
      .filter((field) => !isHidden(field))
      .map(({ key }) => places.get(key))
      .find((place) => place !== undefined),
  );
}

function addLabels(labels: Labels, added: { value: string; label: string }[], earlier: boolean): void {
  for (const { value, label } of added)
    if (!labels.has(value)) labels.set(value, { label: label || value, earlier });
}

function addVersion(outline: Outline, definition: FormDefinition, earlier: boolean): void {
  for (const { subject, type, field } of summarizedIn(definition)) {
    const { key, label, otherLabel } = field;
    const question = outline.questions.get(subject) ?? {
      type,
      key,
      label: plainLabel(label) || key,
      earlier,
      labels: new Map() as Labels,
      otherLabel,
    };
    outline.questions.set(subject, question);
    addLabels(question.labels, choicesOf(field) ?? [], earlier && !question.earlier);
  }
  const outcomes = definition.outcomes?.map(({ name }) => ({ value: name, label: name }));
  addLabels(outline.outcomes, outcomes ?? [], earlier);
}

function sizeOf({ steps, questions }: Outline): number {
  const sizes = [
    ...steps.map(({ places }) => places.size),
    ...[...questions.values()].map(({ labels }) => labels.size),
  ];
  return sizes.reduce((sum, size) => sum + size + 1, 1);
}

@Injectable()
export class Outlines {
  private readonly known = new LRUCache<string, Outline>({ maxSize: 50_000, sizeCalculation: sizeOf });

  constructor(
    private readonly database: Database,
    private readonly versions: FormVersions,
  ) {}

  async of({ id, version }: FormRecord): Promise<Outline> {
    const key = `${id} ${version}`;
    const outline = this.known.get(key) ?? (await this.read(id, version ?? 0));
    this.known.set(key, outline);
    return outline;
  }

  private async read(formId: string, latest: number): Promise<Outline> {
    const outline: Outline = { steps: [], questions: new Map(), outcomes: new Map() };
    let live: FormDefinition | undefined;
    for (const number of await this.versions.numbersUpTo(this.database, formId, latest)) {
      const definition = await this.versions.definition(this.database, formId, number);
      if (!live) outline.steps = outlineSteps(definition);
      live ??= definition;
      for (const [step, place] of placesIn(definition, live).entries())
        if (place !== undefined) outline.steps[step]?.places.set(number, place);
      addVersion(outline, definition, number !== latest);
      await ownTurn();
    }
    return outline;
  }
}
