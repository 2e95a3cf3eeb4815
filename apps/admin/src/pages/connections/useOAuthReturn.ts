import type { RequestBody } from '@waybill/api-client';
import type { FinishedOAuth } from '@waybill/contracts';
import { ref, type Ref } from 'vue';
import { useRouter } from 'vue-router';
import { asError } from '../../api/as-error';
import { api } from '../../api/client';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { confirmSwitch } from '../../destinations/connections/confirm-switch';
import { useSignIn } from '../../stores/sign-in';
import { toast } from '../../ui';

function send(body: RequestBody<'post', '/api/v1/oauth/finish'>): Promise<FinishedOAuth> {
  return api
    .post('/api/v1/oauth/finish', { body })
    .catch((thrown: unknown) => ({ returnTo: '/connections', error: asError(thrown).message }));
}

/** Providers redirect to this page. It finishes the flow, then goes back to where that began. */
export function useOAuthReturn(): { finishing: Ref<boolean> } {
  const router = useRouter();
  const signIn = useSignIn();
  const { param } = useUrlQuery();
  const [state = '', code, error] = ['state', 'code', 'error'].map((name) => param(name).value);
  const finishing = ref(Boolean(state));

  async function finish() {
    const workspace = signIn.workspaces.find(({ id }) => state.startsWith(id));
    if (workspace) signIn.chooseWorkspace(workspace.id);
    let result = await send({ state, code, error });
    if ('error' in result && result.switchState)
      result = await send({ state: result.switchState, switchAccount: await confirmSwitch(result.error) });
    const { path, query } = router.resolve(result.returnTo);
    if ('error' in result) toast(result.error, 'danger');
    else toast(`Connected ${result.connection.displayName}`);
    const connected = query.connected && 'connection' in result ? result.connection.id : undefined;
    const destinationIds =
      'connection' in result ? result.connection.usedBy.map(({ destinationId }) => destinationId) : undefined;
    await router.replace({ path, query: { ...query, connected }, state: { destinationIds } });
    finishing.value = false;
  }

  if (state) void finish();
  return { finishing };
}
