import { answerOf, parseWithOther, screensOf, takesAnswer, walkForm, type Field } from '@waybill/domain';
import type { FormController, FormSnapshot } from '@waybill/form-engine';
import type { BuiltStep } from '../parts/view-part';
import { followKeys } from './keys';
import { PagerView } from './pager-view';
import { OPENING, resumedScreen, savePlace, screenWith, type Place } from './place';

/** What outlasts a step's elements, which are made anew for each step and each language. */
interface Journey extends Pick<FormSnapshot, 'run' | 'focus'> {
  place: Place;
  /** The question that the builder last asked its preview for. */
  previewed?: string | null;
}

const journeys = new WeakMap<FormController, Journey>();

/** Takes a respondent through a step's questions one by one, and then lets the engine pass the step as it always does. */
export class Pager {
  readonly #view: PagerView;
  #screens: Field[][] = [];
  #screen = 0;
  /** What logic has shown behind the respondent, as it may when an upload ends. */
  readonly #missed = new Set<Field>();

  constructor(private readonly step: BuiltStep) {
    this.#view = new PagerView(step);
    followKeys(step, this.#view);
    step.next = () => this.#next();
    step.back = () => this.#back();
  }

  readonly follow = (snapshot: FormSnapshot): void => {
    if (!snapshot.step) return;
    const known = new Set(this.#screens.flat());
    this.#screens = screensOf(snapshot.step.fields);
    const { run, focus } = snapshot;
    const before = journeys.get(this.step.controller);
    const journey = before?.run === run ? before : undefined;
    const host = (this.step.element.getRootNode() as Partial<ShadowRoot>).host;
    const previewed = host ? host.getAttribute('preview-question') : journey?.previewed;
    // An error, the builder and the engine's own turn to another step each say where to be.
    const pointedAt = focus !== journey?.focus && focus?.to === 'field' ? focus.key : undefined;
    const asked = pointedAt ?? (previewed !== journey?.previewed ? (previewed ?? undefined) : undefined);
    const screen = screenWith(this.#screens, asked) ?? this.#screenAfter(journey?.place, snapshot);
    for (const field of known.size > 0 ? this.#screens.slice(0, Math.max(screen, 0)).flat() : [])
      if (!known.has(field)) this.#missed.add(field);
    this.#show(screen, snapshot, { run, focus, previewed });
    const turn = journey ? Math.sign(snapshot.step.index - journey.place.step) : 0;
    if (turn) this.#view.enter(turn);
  };

  /** The opening screen, where the form has one and this is its first step. */
  #firstScreen({ step }: FormSnapshot): number {
    return this.step.form.description && step?.position === 1 ? OPENING : 0;
  }

  #screenAfter(place: Place | undefined, snapshot: FormSnapshot): number {
    const [screens, first, index] = [this.#screens, this.#firstScreen(snapshot), snapshot.step?.index ?? 0];
    const last = screens.length - 1;
    if (!place) return snapshot.isStarted ? resumedScreen(snapshot, screens) : first;
    if (place.step !== index) return place.step < index ? 0 : last;
    return screenWith(screens, place.key) ?? Math.max(first, Math.min(place.screen, last));
  }

  #show(screen: number, snapshot: FormSnapshot, seen?: Omit<Journey, 'place'>): void {
    const { form, controller } = this.step;
    const { index = 0, position = 1 } = snapshot.step ?? {};
    const fields = this.#screens[screen] ?? [];
    for (const field of fields) this.#missed.delete(field);
    const place = { step: index, screen, key: (fields.find(takesAnswer) ?? fields[0])?.key };
    const before = journeys.get(controller);
    journeys.set(controller, { run: snapshot.run, ...before, ...seen, place });
    if (snapshot.isStarted) savePlace(form.id, place);
    this.#screen = screen;

    let [earlier, later] = [0, 0];
    for (const shown of walkForm(form, snapshot.values, { parse: parseWithOther }).shown) {
      if (shown.index < index) earlier += screensOf(shown.fields).length;
      if (shown.index > index) later += screensOf(shown.fields).length;
    }
    const [number, count] = [earlier + screen + 1, earlier + this.#screens.length + later];
    const canGoBack = position > 1 || screen > this.#firstScreen(snapshot);
    this.#view.show({ fields, number, count, isFirst: screen === 0, canGoBack }, snapshot);
  }

  #turn(by: number): void {
    this.#show(this.#screen + by, this.step.controller.getSnapshot());
    this.#view.focus();
    this.#view.enter(Math.sign(by));
  }

  #next(): void {
    const { controller, questions } = this.step;
    const missed = this.#screens.findIndex((fields) => fields.some((field) => this.#missed.has(field)));
    if (missed >= 0 && missed < this.#screen) return this.#turn(missed - this.#screen);
    if (this.#screen >= this.#screens.length - 1) return controller.next();
    const asked = questions.filter(({ field }) => this.#screens[this.#screen]?.includes(field));
    for (const { field } of asked) controller.touch(field.key);
    const { errors } = controller.getSnapshot();
    const faulty = asked.find(({ field }) => answerOf(errors, field.key));
    if (!faulty) return this.#turn(1);
    faulty.setError(faulty.message, true);
    faulty.focus();
  }

  #back(): void {
    const { controller } = this.step;
    if (this.#screen > this.#firstScreen(controller.getSnapshot())) this.#turn(-1);
    else controller.back();
  }
}
