import { ApiError } from '@waybill/api-client';
import { toFieldProblems, type Destination, type Draft, type FieldProblem } from '@waybill/contracts';
import {
  definitionProblems,
  isTranslated,
  unfinishedLinks,
  unknownQuotes,
  withGatheredTranslations,
} from '@waybill/domain';
import { computed, inject, nextTick, provide, reactive, ref, watch, type InjectionKey } from 'vue';
import { kindOf } from '../../destinations/kinds';
import { destinationsQuery } from '../../queries/destinations';
import { useApiQuery } from '../../queries/useApiQuery';
import { unreadableProblems } from '../../typed-text/unreadable';
import { confirm, toast } from '../../ui';
import { concerns, FORM_STATE } from '../../ui/form-state';
import { useCurrentForm } from '../form/current-form';
import { fromSnapshot, type Editable } from './draft/snapshot';
import { useDraft } from './draft/useDraft';
import { inWords, newlyBroken, type Dependent } from './edits/breakage';
import { keysOf } from './edits/keys';
import { followRuleTools } from './rule-tools';

function asDependent(destination: Destination): Dependent {
  const { label, condition, config } = destination;
  const { fieldsUsed, fieldsUnfit, takesPartials, templated } = kindOf(destination);
  return {
    label,
    condition,
    fieldsUsed: fieldsUsed?.(config) ?? [],
    templated,
    fieldsUnfit: (definition) => fieldsUnfit?.(config, definition) ?? [],
    takesPartials: destination.abandoned !== null || (takesPartials?.(config) ?? false),
  };
}

/** The problems of a refused definition, each at its path within it. */
export function problemsIn(failure: unknown): FieldProblem[] {
  return (failure instanceof ApiError ? failure.fields : []).map(({ field, message }) => ({
    field: field.replace(/^definition\./, ''),
    message,
  }));
}

function createEditor(loaded: Draft) {
  const { form } = useCurrentForm();
  const draft = useDraft(form.value.id, loaded);
  const { definition, snapshot, saving } = draft;
  const destinations = useApiQuery(destinationsQuery(form.value.id), { every: 15_000 });
  const dependents = computed(() =>
    (destinations.data ?? []).flatMap((each) => (each.config ? asDependent(each) : [])),
  );
  const live = computed(() => (form.value.published ? form.value.definition : { steps: [] }));

  /** What the server would not store even as a draft, such as a text that is too long. */
  const refusals = computed(() => problemsIn(saving.failure));
  /** What only the server could know to stop this draft's publishing, such as having nowhere to keep files. */
  const unpublishable = ref<FieldProblem[]>([]);
  watch(snapshot, () => (unpublishable.value = []));
  const problems = computed((): FieldProblem[] => {
    const unreadable = draft.hasUnreadable.value ? unreadableProblems(definition.value) : [];
    const stored = isTranslated(definition.value)
      ? withGatheredTranslations(definition.value)
      : definition.value;
    followRuleTools(stored);
    // The value behind unreadable text is out of sight, so nothing is said of it.
    const others = [
      ...refusals.value,
      ...unpublishable.value,
      ...toFieldProblems([
        ...definitionProblems(stored),
        ...unknownQuotes(stored),
        ...unfinishedLinks(stored),
      ]),
    ].filter((problem) => !unreadable.some(({ field }) => field === problem.field));
    return [...unreadable, ...others];
  });

  /** Makes a change that could break a condition or a mapping, after asking if it would. */
  async function change(question: string, action: string, edit: (copy: Editable) => void): Promise<boolean> {
    if (!destinations.data) await destinations.refetch();
    const before = snapshot.value;
    const after = fromSnapshot(before);
    edit(after);
    const broken = newlyBroken(definition.value, after, dependents.value);
    if (broken.length > 0) {
      const message = `This breaks ${inWords(broken)}. Respondents and destinations notice nothing until you publish.`;
      if (!(await confirm({ title: question, message, action: `${action} anyway`, danger: true })))
        return false;
      if (snapshot.value !== before) {
        toast('The form changed while you were deciding. Please try again.', 'warning');
        return false;
      }
    }
    definition.value = after;
    return true;
  }

  return reactive({
    ...draft,
    destinations,
    dependents,
    /** The published version; empty before there is one. */
    live,
    /** A new field never takes over the answers or mappings of one that is live. */
    takenKeys: computed(() => keysOf(definition.value, live.value)),
    refusals,
    unpublishable,
    problems,
    /** The path of the field, step or outcome whose settings are showing. */
    open: ref(''),
    /** The translation that is edited and previewed. Empty for the form's own language. */
    language: ref(''),
    /** Read aloud, for what only the eye would notice. */
    announcement: ref(''),
    problemsAt: (path: string) => problems.value.filter((problem) => concerns(problem, path)),
    change,
  });
}

export type Editor = ReturnType<typeof createEditor>;
const EDITOR: InjectionKey<Editor> = Symbol('editor');

export function provideEditor(loaded: Draft): Editor {
  const editor = createEditor(loaded);
  provide(EDITOR, editor);
  // An input named by its path in the definition then shows its own problem.
  provide(
    FORM_STATE,
    reactive({ busy: false, problems: computed(() => editor.problems), fields: new Map() }),
  );
  return editor;
}

export function useEditor(): Editor {
  const editor = inject(EDITOR);
  if (!editor) throw new Error('useEditor() is for the parts of the builder.');
  return editor;
}

/** Once the change is on screen, puts the keyboard on the input or handle with that `name`. */
export async function focusOn(name: string): Promise<void> {
  await nextTick();
  const [element] = document.getElementsByName(name);
  element?.focus();
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) element.select();
}
