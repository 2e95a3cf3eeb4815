import { useRoute, useRouter } from 'vue-router';
import { api } from '../../api/client';
import { useAction } from '../../composables/useAction';
import { useSignIn } from '../../stores/sign-in';

/** Signs out, to come back to this page after the next sign-in. */
export function useSignInAgain() {
  const [route, router, signIn] = [useRoute(), useRouter(), useSignIn()];
  return useAction(async () => {
    const next = route.fullPath;
    await api.delete('/api/v1/session');
    signIn.forget();
    await router.replace({ path: '/sign-in', query: { next } });
  });
}
