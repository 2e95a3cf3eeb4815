import type { ShownCustomRequest } from '@waybill/contracts';
import { reactive, watch, type Ref } from 'vue';
import type { DestinationDraft } from '../draft';
import { headersFrom } from '../webhook/header-rows';
import { signInOf } from './sign-in';

/** Each way to sign in keeps what was typed for it while another is tried. Only the chosen one reaches the draft. */
export function useSignInDraft(draft: Ref<DestinationDraft<ShownCustomRequest>>) {
  const { config, connectionId } = draft.value;
  const { signIn, header } = signInOf(draft.value);
  const typed = reactive({
    signIn,
    header: header ?? { name: 'Authorization', value: '' },
    basicAuth: { username: '', password: '', ...config.basicAuth },
    connectionId,
    otherHeaders: Object.fromEntries(
      Object.entries(config.headers).filter(([name]) => name !== header?.name),
    ),
  });

  watch(typed, () => {
    const hasHeader = typed.signIn === 'header' && typed.header.name.trim() && typed.header.value.trim();
    draft.value.config.headers = { ...(hasHeader ? headersFrom([typed.header]) : {}), ...typed.otherHeaders };
    draft.value.config.basicAuth = typed.signIn === 'basic' ? { ...typed.basicAuth } : null;
    draft.value.connectionId = typed.signIn === 'oauth' ? typed.connectionId : undefined;
  });
  return typed;
}

export type SignInDraft = ReturnType<typeof useSignInDraft>;
