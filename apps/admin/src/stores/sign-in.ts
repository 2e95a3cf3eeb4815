import { useLocalStorage } from '@vueuse/core';
import { hasStatus } from '@waybill/api-client';
import type { SignedIn } from '@waybill/contracts';
import { defineStore } from 'pinia';
import { computed, nextTick, onScopeDispose, ref, shallowRef, watch, watchEffect } from 'vue';
import { useRouter } from 'vue-router';
import { api, requestContext } from '../api/client';
import { invalidate, reset } from '../queries/cache';
import { keys } from '../queries/keys';
import { toast } from '../ui/toast';
import { noticeOfChange } from './sign-in-notice';

export const useSignIn = defineStore('sign-in', () => {
  const router = useRouter();
  const current = shallowRef<SignedIn>();
  // Remembered for the next visit, but each open tab keeps its own.
  const chosenId = ref(useLocalStorage('waybill-workspace', '', { listenToStorageChanges: false }));

  const workspaces = computed(() => current.value?.workspaces ?? []);
  const workspace = computed(
    () => workspaces.value.find(({ id }) => id === chosenId.value) ?? workspaces.value[0],
  );
  watchEffect(() => (requestContext.workspaceId = workspace.value?.id), { flush: 'sync' });

  /** The shell rebuilds its views when this changes, so that nothing carries over to another person or workspace. */
  const viewKey = computed(() => `${current.value?.user.id} ${workspace.value?.id}`);
  watch(
    [viewKey, () => workspace.value?.role, () => workspace.value?.accessChangedAt],
    async ([key], [keyBefore]) => {
      if (key !== keyBefore) return reset(keys.workspace);
      // Another role sees other secrets masked, and other forms. The views that it may not see at all leave first.
      await nextTick();
      await invalidate(keys.workspace);
    },
  );

  // All tabs share one cookie, so a sign-in or sign-out in one is so in all.
  const otherTabs = new BroadcastChannel('waybill-session');
  onScopeDispose(() => otherTabs.close());
  let latest = 0;

  /** Says whether anything changed. */
  function take(signIn: SignedIn | undefined): boolean {
    latest++;
    if (JSON.stringify(signIn) === JSON.stringify(current.value)) return false;
    current.value = signIn;
    return true;
  }

  function begin(signIn: SignedIn) {
    if (take(signIn)) otherTabs.postMessage('changed');
  }

  function forget() {
    if (take(undefined)) otherTabs.postMessage('changed');
  }

  async function refresh() {
    begin(await api.get('/api/v1/session'));
  }

  /** Takes over what was changed elsewhere, and tells the user what concerns them. Never rejects. */
  async function check() {
    const turn = ++latest;
    try {
      const signIn = await api.get('/api/v1/session');
      // A slow reply must not replace a newer one.
      if (turn !== latest) return;
      const notice = current.value && noticeOfChange(current.value, signIn, workspace.value?.id);
      take(signIn);
      if (notice) toast(notice, 'warning');
    } catch (error) {
      if (turn === latest && hasStatus(error, 401)) take(undefined);
    }
  }

  /** Whether someone is signed in, asking the server if need be. */
  async function restore(): Promise<boolean> {
    try {
      if (!current.value) await refresh();
      return true;
    } catch (error) {
      if (hasStatus(error, 401)) return false;
      throw error;
    }
  }

  async function openWorkspace(id: string) {
    await router.push('/forms');
    chosenId.value = id;
  }

  // A link from an alert names a form, which may be in another of the user's workspaces.
  router.beforeResolve(async ({ params: { formId } }, from) => {
    if (!formId || formId === from.params.formId || workspaces.value.length < 2) return;
    try {
      const path = { id: String(formId) };
      chosenId.value = (await api.get('/api/v1/forms/{id}/workspace', { path })).workspaceId;
    } catch (error) {
      // The form's own page says that it does not exist, or asks to sign in.
      if (!hasStatus(error, 401, 404)) throw error;
    }
  });

  requestContext.onRefused = () => void (current.value && check());
  otherTabs.addEventListener('message', () => void check());

  return {
    user: computed(() => current.value?.user),
    publicUrl: computed(() => current.value?.publicUrl ?? ''),
    workspaces,
    workspace,
    viewKey,
    timeZone: computed(() => workspace.value?.timeZone ?? 'UTC'),
    canManage: computed(() => workspace.value !== undefined && workspace.value.role !== 'viewer'),
    /** The open workspace is shut until the user has a second factor. */
    needsSecondFactor: computed(() =>
      current.value?.secondFactorNeededIn.includes(workspace.value?.id ?? ''),
    ),
    isOwner: computed(() => workspace.value?.role === 'owner'),
    openWorkspace,
    chooseWorkspace: (id: string) => (chosenId.value = id),
    begin,
    forget,
    refresh,
    check,
    restore,
  };
});
