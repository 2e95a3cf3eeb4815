import { featuresOf, RULE_WORDING, scoreAnswers, type Ending, type FormDefinition } from '@waybill/domain';
import { randomUuid, settleAt, turnTo, type Flow, type FormApi, type LoadedForm } from '@waybill/form-engine';

/** With those of a scheduler and of links, since any ending can be previewed. */
export function featuresToLoad(definition: FormDefinition): string[] {
  return [...featuresOf(definition), 'booking', 'richText'];
}

/** Has the engine run a whole definition as the form would, with no network and no storage. */
export class Preview {
  private begin: ((form: LoadedForm) => Flow | undefined) | undefined;
  private flow: Flow | undefined;

  constructor(private definition: FormDefinition) {}

  /** For `EngineHost.preview`. */
  readonly serve = (begin: Preview['begin']): FormApi => {
    this.begin = begin;
    return {
      submit: async ({ answers }) => ({
        ok: true,
        body: { submissionId: 'preview', ...scoreAnswers(this.definition, answers, answers) },
      }),
      upload: async (_field, _version, { name, size, type }) => ({
        ok: true,
        body: { id: randomUuid(), name, size, type, url: '' },
      }),
      remove: () => undefined,
    };
  };

  /** Begins a response, at a step if one is named. */
  beginAt(index?: number): void {
    this.flow = this.begin?.(this.form);
    if (index !== undefined) this.jumpTo(index);
  }

  /** Keeps the answers and the step. */
  replace(definition: FormDefinition): void {
    this.definition = definition;
    if (!this.flow) return;
    this.flow.form = this.form;
    this.jumpTo(this.flow.progress.stepIndex);
  }

  /** Even to a step that logic hides. */
  jumpTo(index: number): void {
    const { flow } = this;
    if (!flow) return;
    turnTo(flow, index);
    if (!flow.form.steps[index]) settleAt(flow, index);
    flow.changed();
  }

  /** As a respondent would be given it. */
  ending(given: Partial<Ending>): Ending {
    return scoreAnswers({ ...this.definition, outcomes: [], ending: given }, {}).ending;
  }

  get form(): LoadedForm {
    return {
      ...this.definition,
      id: '',
      name: '',
      version: 0,
      phrases: RULE_WORDING,
      features: featuresOf(this.definition),
    };
  }
}
