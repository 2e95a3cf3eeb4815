import { useDebounceFn, useEventListener, useIntervalFn } from '@vueuse/core';
import type { Draft } from '@waybill/contracts';
import { computed, onScopeDispose, ref, shallowReactive, watch, watchEffect } from 'vue';
import { api } from '../../../api/client';
import { useSignIn } from '../../../stores/sign-in';
import { withoutUnreadable } from '../../../typed-text/unreadable';
import { toast } from '../../../ui';
import { Autosave, type DraftStore } from './autosave';
import { Backup } from './backup';
import { fromSnapshot, toSnapshot } from './snapshot';
import { useUndo } from './useUndo';

const SAVE_AFTER_MS = 600;
const CHECK_EVERY_MS = 4000;

/** The definition on screen, kept in step with the server's draft. */
export function useDraft(formId: string, loaded: Draft) {
  const path = { id: formId };
  const store: DraftStore = {
    read: () => api.get('/api/v1/forms/{id}/draft', { path }),
    write: (definition, editCount) =>
      api.put('/api/v1/forms/{id}/draft', { path, body: { definition, editCount } }),
  };

  const definition = ref(fromSnapshot(toSnapshot(loaded.definition)));
  const snapshot = computed({
    get: () => toSnapshot(definition.value),
    set: (text) => (definition.value = fromSnapshot(text)),
  });
  const readable = computed(() => withoutUnreadable(snapshot.value));
  const hasUnreadable = computed(() => readable.value !== snapshot.value);
  const history = useUndo(snapshot);
  const saving = shallowReactive(new Autosave(store, () => readable.value, loaded));
  /** Something on screen is not on the server. */
  const unsaved = computed(() => saving.unsaved || hasUnreadable.value);
  watch(
    snapshot,
    useDebounceFn(() => saving.flush(), SAVE_AFTER_MS, { maxWait: CHECK_EVERY_MS }),
  );

  const backup = new Backup(useSignIn().user?.id ?? '', formId);
  const leftOver = backup.take();
  if (leftOver && leftOver.snapshot !== snapshot.value) {
    saving.resume(leftOver.editCount);
    snapshot.value = leftOver.snapshot;
    toast('Restored the edits that were not saved last time', 'accent');
  }
  watchEffect(() => {
    if (unsaved.value) backup.keep({ snapshot: snapshot.value, editCount: saving.base.editCount });
    else backup.clear();
  });

  function show(draft: Draft) {
    saving.rebase(draft);
    snapshot.value = toSnapshot(draft.definition);
  }

  let isReplacing = false;

  /** Shows the draft that this request makes. Until it is answered, a check would take that for a colleague's edit. */
  async function replaceWith(request: Promise<Draft>) {
    isReplacing = true;
    show(await request.finally(() => (isReplacing = false)));
  }

  /** With nothing of our own at stake, a colleague's edits simply appear. */
  async function catchUp() {
    const { base } = saving;
    const latest = await store.read().catch(() => base);
    if (saving.conflict && latest.editCount > saving.conflict.editCount) saving.conflict = latest;
    if (isReplacing || unsaved.value || saving.base !== base) return;
    if (latest.editCount > base.editCount) {
      show(latest);
      // An undo would now take back their work along with ours.
      history.forget();
      toast(`${latest.editedBy ?? 'Somebody'} edited this form; you now see their changes`, 'accent');
    } else if (latest.version !== base.version) {
      saving.base = latest;
    }
  }

  useIntervalFn(() => {
    if (saving.mayRecover) void saving.flush();
    else if (!document.hidden) void catchUp();
  }, CHECK_EVERY_MS);
  useEventListener('online', () => void saving.flush());
  useEventListener('beforeunload', (event) => unsaved.value && event.preventDefault());
  onScopeDispose(async () => {
    await saving.flush();
    if (!saving.unsaved && !hasUnreadable.value) backup.clear();
    else toast('Your latest edits are not saved. Open the form’s Build tab to get them back.', 'warning');
  });

  return { definition, snapshot, readable, hasUnreadable, history, saving, show, replaceWith, catchUp };
}
