import { Injectable } from '@nestjs/common';
import type { AnswerColumn } from '@waybill/contracts';
import { Database, type FormRecord, type Queries } from '@waybill/database';
import {
  answerFields,
  plainLabel,
  unsentFilesLabels,
  type ChoiceOption,
  type Field,
  type FormDefinition,
} from '@waybill/domain';
import { FormVersions } from '@waybill/forms';
import { ownTurn } from '@waybill/runtime';
import { LRUCache } from 'lru-cache';
import type { Fields } from './stored-submission';

/** What all the published versions of a form add up to. */
export interface EverPublished {
  /** The live version's fields in its order, then those that were removed, latest first. */
  columns: AnswerColumn[];
  /** By key, the labels of the notes on files that did not arrive. */
  fileNotes: Map<string, string>;
  options: ChoiceOption[];
  /** They decide how typed numbers and dates were read. */
  languages: (string | undefined)[];
  scored: boolean;
}

function givesPoints({ points, ranges, options }: Field): boolean {
  return Boolean(points || ranges?.length || options?.some((option) => option.points));
}

@Injectable()
export class FormHistory {
  private readonly summaries = new LRUCache<string, EverPublished>({ max: 200 });
  private readonly indexed = new WeakMap<FormDefinition, Fields>();

  constructor(
    private readonly database: Database,
    private readonly versions: FormVersions,
  ) {}

  async fieldsOf(queries: Queries, formId: string, version: number): Promise<Fields> {
    const definition = await this.versions.definition(queries, formId, version);
    const fields =
      this.indexed.get(definition) ?? new Map(answerFields(definition).map((field) => [field.key, field]));
    this.indexed.set(definition, fields);
    return fields;
  }

  async everPublished({ id, version }: Pick<FormRecord, 'id' | 'version'>): Promise<EverPublished> {
    const key = `${id} ${version}`;
    const summary = this.summaries.get(key) ?? (await this.summarize(id, version ?? 0));
    this.summaries.set(key, summary);
    return summary;
  }

  private async summarize(formId: string, latest: number): Promise<EverPublished> {
    const columns = new Map<string, AnswerColumn>();
    const fileNotes = new Map<string, string>();
    const options = new Map<string, ChoiceOption>();
    const languages = new Set<string | undefined>();
    let scored = false;
    // A deletion of the form that was cut short has taken the earliest versions.
    for (const number of await this.versions.numbersUpTo(this.database, formId, latest)) {
      const definition = await this.versions.definition(this.database, formId, number);
      const fields = answerFields(definition);
      languages.add(definition.language);
      scored ||= Boolean(definition.outcomes?.length) || fields.some(givesPoints);
      for (const { key, label, options: choices = [] } of fields) {
        if (!columns.has(key)) columns.set(key, { key, label: plainLabel(label) || key });
        for (const option of choices) options.set(`${option.value}\n${option.label}`, option);
      }
      for (const [key, label] of unsentFilesLabels(fields))
        if (!fileNotes.has(key)) fileNotes.set(key, plainLabel(label));
      await ownTurn();
    }
    return {
      columns: [...columns.values()],
      fileNotes,
      options: [...options.values()],
      languages: [...languages],
      scored,
    };
  }
}
