import { hasStatus } from '@waybill/api-client';
import { watch } from 'vue';
import { useRouter } from 'vue-router';
import { api } from '../../api/client';
import { useAction } from '../../composables/useAction';
import { invalidate } from '../../queries/cache';
import { keys } from '../../queries/keys';
import { confirm } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import { problemsIn, useEditor } from './editor';
import { brokenDestinations, inWords, settledValues } from './edits/breakage';
import { differences } from './edits/differences';
import { replaceStandIns } from './edits/options';

export function usePublishing(showProblems: () => void, showDraft: () => void) {
  const editor = useEditor();
  const { saving } = editor;
  const router = useRouter();
  const { form } = useCurrentForm();
  watch(
    () => `${saving.base.version} ${saving.base.unpublishedChanges}`,
    () => invalidate(keys.form),
  );

  const path = { id: form.value.id };

  /** Each request acts on exactly the draft that was on screen when the person asked. */
  async function explainConflict(error: unknown): Promise<never> {
    if (!hasStatus(error, 409)) throw error;
    await editor.catchUp();
    throw new Error('Somebody has just edited this form. Look it over, then try again.', { cause: error });
  }

  const publish = useAction(async () => {
    editor.unpublishable = [];
    await editor.destinations.refetch();
    replaceStandIns(editor.definition, (key) => settledValues(key, editor.live, editor.dependents));
    await saving.flush();
    if (editor.problems.length > 0) return showProblems();
    if (saving.unsaved) throw new Error('Your edits must be saved before they can be published.');
    const { editCount, version } = saving.base;
    const broken = brokenDestinations(editor.definition, editor.dependents);
    const message = `This version does not fit ${inWords(broken)}. Responses are still stored, but may not be delivered as you expect.`;
    if (
      broken.length > 0 &&
      !(await confirm({ title: 'Publish this version?', message, action: 'Publish anyway', danger: true }))
    )
      return;
    const published = await api
      .post('/api/v1/forms/{id}/publish', { path, body: { editCount } })
      .catch(explainConflict)
      .catch((error: unknown) => {
        editor.unpublishable = problemsIn(error);
        if (editor.unpublishable.length === 0) throw error;
      });
    if (!published) return showProblems();
    if (saving.base.editCount === published.editCount) saving.base = published;
    await invalidate(keys.form);
    if (version === null) await router.push(`/forms/${form.value.id}/share`);
    return `Published version ${published.version}${form.value.closed ? '. The form is still closed.' : ''}`;
  });

  const discard = useAction(async () => {
    await saving.flush();
    const { editCount } = saving.base;
    const changes = inWords(differences(editor.live, JSON.parse(editor.snapshot)));
    const message = `The draft goes back to the live version, for everyone. That drops the changes to ${changes || 'it'}.`;
    if (!(await confirm({ title: 'Discard unpublished changes?', message, action: 'Discard', danger: true })))
      return;
    await editor
      .replaceWith(api.post('/api/v1/forms/{id}/draft/discard', { path, body: { editCount } }))
      .catch(explainConflict);
    editor.open = '';
    return 'Changes discarded. Undo brings them back.';
  });

  const restore = useAction(async (number: number) => {
    await saving.flush();
    if (saving.conflict) {
      showDraft();
      throw new Error('Somebody else edited this form too. First choose whose edits to keep.');
    }
    const { editCount, unpublishedChanges } = saving.base;
    if (unpublishedChanges || saving.unsaved || editor.hasUnreadable) {
      const changes = inWords(differences(editor.live, JSON.parse(editor.snapshot)));
      const message = `Version ${number} replaces the draft, for everyone. That drops the unpublished changes to ${changes || 'it'}.`;
      if (!(await confirm({ title: 'Replace the draft?', message, action: 'Restore', danger: true }))) return;
    }
    const request = api.post('/api/v1/forms/{id}/versions/{number}/restore', {
      path: { ...path, number },
      body: { editCount },
    });
    await editor.replaceWith(request).catch(explainConflict);
    editor.open = '';
    showDraft();
    return `The draft is now version ${number}${saving.base.unpublishedChanges ? '. Publish to make it live.' : ''}`;
  });

  return { publish, discard, restore };
}
