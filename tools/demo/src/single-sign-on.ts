import type { IdentityProvider } from '@waybill/simulators';
import { AdminClient, OWNER, type Instance } from '@waybill/testing';

/** The library warns against running it like this in production, and a visitor would take that to be about Waybill. */
function hideProviderWarnings(): void {
  const { warn } = console;
  console.warn = (...parts: unknown[]) => {
    if (!String(parts[0]).includes('oidc-provider WARNING')) warn(...parts);
  };
}

/** Links the owner and allows their domain, as they would in the admin, and gives the provider people to choose. */
export async function furnishSingleSignOn(waybill: Instance, provider: IdentityProvider): Promise<void> {
  hideProviderWarnings();
  provider.register(waybill.url);
  const owner = provider.addPerson(OWNER.email);
  provider.addPerson('colleague@example.com', { name: 'A colleague' });
  provider.addPerson('stranger@elsewhere.example');
  provider.addPerson('unverified@example.com', { email_verified: false });

  const admin = await waybill.signIn();
  const started = await admin.request<{ url: string }>('POST', '/single-sign-on/link', {});
  const { search } = await provider.visit(started.body.url, owner);
  const cookie = `${admin.headers.cookie}; ${started.headers.get('set-cookie')?.split(';')[0]}`;
  await new AdminClient(waybill.url, { cookie }).post('/single-sign-on/finish', { query: search });
  await admin.post('/allowed-domains', { domain: 'example.com' });
}
