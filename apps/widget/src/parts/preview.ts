import { featuresOf, RULE_WORDING, scoreAnswers, type Ending, type FormDefinition } from '@waybill/domain';
import {
  loadParts,
  randomUuid,
  settleAt,
  turnTo,
  type Flow,
  type FormApi,
  type LoadedForm,
} from '@waybill/form-engine';
import { CONTROLS } from '../controls/registry';
import type { Frame } from '../view/frame';
import { endingScreen } from '../view/screens';
import { loadViewParts, viewParts } from './view-parts';

interface PreviewElement {
  previewStep?: number;
  previewEnding?: Partial<Ending> | null;
}

/** False for a form with a type of field that is newer than this script. */
function canShow({ steps }: FormDefinition): boolean {
  return steps.every(({ fields }) => fields.every(({ type }) => Object.hasOwn(CONTROLS, type)));
}

/** Has the engine run a whole definition as the form would, with no request for it and no storage. */
export class Preview {
  #definition: FormDefinition = { steps: [] };
  #beginResponse: ((form: LoadedForm) => Flow | undefined) | undefined;
  #flow: Flow | undefined;
  /** Present while a definition waits for its parts, with any step of it that has been asked for. */
  #waiting: { step?: number } | undefined;

  constructor(
    private readonly element: PreviewElement,
    private readonly frame: Frame,
    private readonly partsFailed: () => void,
  ) {}

  /** For `EngineHost.preview`. */
  readonly serve = (begin: (form: LoadedForm) => Flow | undefined): FormApi => {
    this.#beginResponse = begin;
    return {
      submit: async ({ answers }) => ({
        ok: true,
        body: { submissionId: 'preview', ...scoreAnswers(this.#definition, answers, answers) },
      }),
      upload: async (_field, _version, { name, size, type }) => ({
        ok: true,
        body: { id: randomUuid(), name, size, type, url: '' },
      }),
      remove: () => undefined,
    };
  };

  /** Keeps the answers and the step. It is done at once unless parts have to load. */
  show(definition: FormDefinition): void {
    // Any ending can be previewed, also one with a scheduler or links.
    const names = [...featuresOf(definition), 'booking', 'richText'];
    const loading = [loadViewParts(names), loadParts(names)].flatMap((parts) => parts ?? []);
    const waiting = (this.#waiting = { ...this.#waiting });
    if (loading.length === 0) return this.#take(definition);
    Promise.all(loading).then(
      () => waiting === this.#waiting && this.#take(definition),
      () => waiting === this.#waiting && this.partsFailed(),
    );
  }

  /** Begins a response, at the element's `previewStep` if it has one. */
  begin(): void {
    const { previewStep } = this.element;
    this.#flow = this.#beginResponse?.(this.#form);
    if (previewStep !== undefined && this.#flow) this.goTo(previewStep);
  }

  /** Even to a step that logic hides. Without one, it shows the same step afresh. */
  goTo(step?: number): void {
    const flow = this.#flow;
    if (this.#waiting) return void (this.#waiting.step = step ?? this.#waiting.step);
    if (!flow) return;
    if (flow.stopped) return this.begin();
    const index = step ?? flow.progress.stepIndex;
    turnTo(flow, index);
    if (!flow.form.steps[index]) settleAt(flow, index);
    flow.changed();
  }

  /** Shows the element's `previewEnding` as a respondent would be given it. False if it has none. */
  showEnding(): boolean {
    const { element, frame } = this;
    if (!element.previewEnding) return false;
    const [form, { booking }] = [this.#form, viewParts];
    const { ending } = scoreAnswers({ ...this.#definition, outcomes: [], ending: element.previewEnding }, {});
    const scheduler = ending.scheduler && booking?.schedulerPlaceholder(form, ending.scheduler);
    frame.dress(form);
    frame.addStyles(booking?.css);
    frame.show(endingScreen(form, ending, 2, () => (element.previewEnding = null), scheduler));
    return true;
  }

  #take(definition: FormDefinition): void {
    const [flow, step] = [this.#flow, this.#waiting?.step];
    this.#definition = definition;
    this.#waiting = undefined;
    if (!flow || flow.stopped || !canShow(definition)) return this.begin();
    flow.form = this.#form;
    this.goTo(step);
  }

  get #form(): LoadedForm {
    return {
      ...this.#definition,
      id: '',
      name: '',
      version: 0,
      phrases: RULE_WORDING,
      features: featuresOf(this.#definition),
    };
  }
}
