import { answerOf, type Answer } from '@waybill/domain';
import type { FormSnapshot } from '@waybill/form-engine';
import { changedValue } from './input-values';

type FormPart = 'form' | 'heading' | 'notice' | 'honeypot' | 'submit';
type FieldPart = 'control' | 'label' | 'description' | 'error' | 'limits' | 'other' | `option${number}`;

const FOCUSABLE = ':is(input, select, textarea, button, [tabindex]):not([type=hidden], [tabindex="-1"])';

/** The page's own elements. They are found by the ids in their props, so the page keeps its refs to itself. */
export class Page {
  private shadowRoot: ShadowRoot | undefined;

  constructor(private readonly prefix: string) {}

  id(part: FormPart): string {
    return `${this.prefix}-${part}`;
  }

  /** The key comes last, so that no key can spell another field's part. */
  fieldId(key: string, part: FieldPart): string {
    return `${this.prefix}-${part}-${key}`;
  }

  find(part: FormPart): HTMLElement | null {
    return this.root.getElementById(this.id(part));
  }

  /** An event shows where the form is, which may be in a shadow tree. */
  locate(target: EventTarget | null): void {
    const root = target instanceof Node && target.getRootNode();
    if (root instanceof ShadowRoot) this.shadowRoot = root;
  }

  get focused(): Element | null {
    return this.root.activeElement;
  }

  shows(key: string): boolean {
    return (['control', 'label', 'error', 'option0'] as const).some((part) => this.findOf(key, part));
  }

  /** The field's elements that took `inputProps` or an option's props. Another component's text is not its value. */
  inputsOf(key: string): HTMLInputElement[] {
    const id = CSS.escape(this.fieldId(key, 'control'));
    return [...this.root.querySelectorAll<HTMLInputElement>(`[data-waybill-input]:is(#${id}, [name=${id}])`)];
  }

  /** What the inputs hold that differs from the snapshot which they were rendered from. */
  changesSince({ step, values, form }: FormSnapshot): [key: string, value: Answer][] {
    return (step?.fields ?? []).flatMap<[string, Answer]>((field) => {
      const { key } = field;
      const value = changedValue(field, this.inputsOf(key), answerOf(values, key), form?.language);
      return value === undefined ? [] : [[key, value]];
    });
  }

  focusField(key: string): void {
    const inputs = this.inputsOf(key);
    const control = this.findOf(key, 'control');
    const inner = control?.matches(FOCUSABLE) ? null : control?.querySelector<HTMLElement>(FOCUSABLE);
    (
      this.findOf(key, 'other') ??
      inputs.find(({ checked }) => checked) ??
      inputs[0] ??
      inner ??
      control
    )?.focus();
    // The input may be in view while its error is not.
    this.findOf(key, 'error')?.scrollIntoView({ block: 'nearest' });
  }

  focusHeading(): void {
    (this.find('heading') ?? this.find('form')?.querySelector<HTMLElement>(FOCUSABLE))?.focus();
  }

  private findOf(key: string, part: FieldPart): HTMLElement | null {
    return this.root.getElementById(this.fieldId(key, part));
  }

  private get root(): Document | ShadowRoot {
    return this.shadowRoot ?? document;
  }
}
