import { ApiError } from '@waybill/api-client';
import { MASK, type FieldProblem } from '@waybill/contracts';
import { ref, watch, type Ref } from 'vue';
import { copyOf } from './copy-of';
import { changedKeys, merge, type Clash } from './merge';

const CONFLICT =
  'Someone else changed these settings while you had them open, so nothing was saved. Their changes are now shown with yours. Check them, then save again.';
const LONGEST_QUOTE = 200;

interface Options<Stored, Values> {
  /** What the controls edit. */
  valuesOf(stored: Stored): Values;
  /** Reads what is stored now. */
  load(): Promise<Stored>;
  /** For a page that stays open: values that are not being edited follow this. */
  live?: () => Stored;
  /** Values that make sense only with each other, such as an account and its channel. They are sent as one. */
  together?: (keyof Values & string)[];
}

interface Edits<Stored, Values> {
  draft: Ref<Values>;
  /** As a `key`, it makes controls that keep text of their own start again from a merged draft. */
  conflicts: Ref<number>;
  /** Hands `write` only what was changed here. A conflict is thrown for the surrounding `UiForm` to show. */
  save<Saved extends Stored>(
    write: (changes: Partial<Values>, current: Stored) => Promise<Saved>,
  ): Promise<Saved>;
}

function toProblem({ path, theirs }: Clash): FieldProblem {
  const parts = [theirs].flat();
  const isText = parts.every((part) => ['string', 'number'].includes(typeof part) && part !== MASK);
  const text = isText ? parts.join(', ').replaceAll('\n', ', ') : '';
  const what = text && text.length <= LONGEST_QUOTE ? `set this to “${text}”` : 'changed this too';
  return { field: path, message: `Someone else ${what}. Saving again replaces that.` };
}

/** A screen's draft of stored settings. Saving it never undoes, unasked, what someone else has saved meanwhile. */
export function useEdits<Stored, Values extends object>(
  opened: Stored,
  options: Options<Stored, Values>,
): Edits<Stored, Values> {
  const { live, together = [] } = options;
  const valuesOf = (stored: Stored) => copyOf(options.valuesOf(stored));
  const touchesTogether = (keys: string[]) => together.some((key) => keys.includes(key));
  let base = valuesOf(opened);
  const draft = ref(copyOf(base)) as Ref<Values>;
  const conflicts = ref(0);
  let isSaving = false;

  /** Keeps what was typed since `from`, on top of what is stored. */
  function moveOnto(stored: Values, from: Values) {
    draft.value = copyOf(merge({ base: from, mine: draft.value, theirs: stored }, together).merged);
    base = stored;
  }

  function follow(stored: Stored) {
    // A save compares with the base that it began from, and ends on what is stored anyway.
    if (isSaving) return;
    const values = valuesOf(stored);
    // An edited value keeps its base, so that saving it still finds the conflict.
    for (const key of changedKeys(base, draft.value)) values[key] = base[key];
    moveOnto(values, base);
  }
  if (live) watch(live, follow);

  const saveChanges: Edits<Stored, Values>['save'] = async (write) => {
    const mine = copyOf(draft.value);
    const current = await options.load();
    const theirs = valuesOf(current);
    const changed = changedKeys(base, mine);
    const { clashes } = merge({ base, mine, theirs }, together);
    if (clashes.length > 0 || (touchesTogether(changed) && touchesTogether(changedKeys(base, theirs)))) {
      moveOnto(theirs, base);
      conflicts.value++;
      throw new ApiError(409, CONFLICT, [{ field: '', message: CONFLICT }, ...clashes.map(toProblem)]);
    }

    const sent = touchesTogether(changed) ? [...changed, ...together] : changed;
    const changes = Object.fromEntries(sent.map((key) => [key, mine[key]])) as Partial<Values>;
    const saved = await write(changes, current);
    moveOnto(valuesOf(saved), mine);
    return saved;
  };

  return {
    draft,
    conflicts,
    save(write) {
      isSaving = true;
      return saveChanges(write).finally(() => (isSaving = false));
    },
  };
}
