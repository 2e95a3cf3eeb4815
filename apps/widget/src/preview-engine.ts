import { scoreAnswers, type FormDefinition } from '@waybill/domain';
import { randomUuid, type FormOptions, type LoadedForm } from '@waybill/form-engine';
import { WidgetEngine, type EngineHost } from './widget-engine';

/** Runs a whole definition as the form would, with no network and no storage. It is never started. */
export class PreviewEngine extends WidgetEngine {
  constructor(
    private definition: FormDefinition,
    options: FormOptions,
    host: EngineHost,
  ) {
    super({ ...options, form: 'preview', identity: undefined }, host);
    this.running = true;
    this.api = {
      load: async () => ({ ok: true, body: this.loadedForm }),
      explain: () => '',
      submit: async ({ answers }) => ({
        ok: true,
        body: { submissionId: 'preview', ...scoreAnswers(this.definition, answers) },
      }),
      upload: async (_field, _version, { name, size, type }) => ({
        ok: true,
        body: { id: randomUuid(), name, size, type, url: '' },
      }),
      erase: () => undefined,
    };
  }

  /** Begins a response, at a step if one is named. */
  beginAt(index?: number): void {
    this.begin(this.loadedForm);
    if (index !== undefined) this.jumpTo(index);
  }

  /** Keeps the answers and the step. */
  replace(definition: FormDefinition): void {
    this.definition = definition;
    if (!this.flow) return;
    this.form = this.flow.state.form = this.loadedForm;
    this.jumpTo(this.flow.state.stepIndex);
  }

  /** Even to a step that logic hides. */
  jumpTo(index: number): void {
    if (!this.flow) return;
    const { state } = this.flow;
    this.flow.turnTo(index);
    if (!state.form.steps[index]) state.settleAt(index);
    this.changed();
  }

  protected override refreshScript(): void {}

  private get loadedForm(): LoadedForm {
    return { ...this.definition, id: '', name: '', version: 0 };
  }
}
