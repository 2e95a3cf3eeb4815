import { customRequestConfigSchema, MASK, Refusal, type CustomRequestConfig } from '@waybill/contracts';
import { basicAuthorization } from '../connections/basic-authorization';
import type { ConfigChange, Reader } from '../kind';
import { parseConfig } from '../parse-config';
import { maskAllButOrigin } from '../receivers/masking';
import { StoredSecrets } from '../receivers/stored-secrets';
import { fieldsUsedBy } from '../templates/check';
import { hidden, maskHiddenUrl, readAddress, shown } from './address';
import { mapStrings, memberAt } from './body';
import { escapeFor } from './chat-hosts';
import { customProblems } from './custom-checks';
import type { RequestPlan, RequestSource } from './plan';
import { isSecretHeader, isSecretMember, secretsInBody, withoutSigningKeys } from './secrets';

/** Some services take their key as the user, so that is masked too. */
function withMaskedSecrets(config: CustomRequestConfig): CustomRequestConfig {
  const { headers, basicAuth, body } = config;
  return {
    ...config,
    headers: Object.fromEntries(
      Object.entries(headers).map(([name, value]) => [name, isSecretHeader(name, value) ? MASK : value]),
    ),
    basicAuth: basicAuth && { username: basicAuth.username && MASK, password: basicAuth.password && MASK },
    body: mapStrings(body, (text, path) => (isSecretMember(path, text) ? MASK : text)),
  };
}

function withStoredSecrets(typed: CustomRequestConfig, stored: CustomRequestConfig | null) {
  const secrets = new StoredSecrets(readAddress(typed.url), stored ? hidden(stored.url) : undefined);
  const login = (part: 'username' | 'password', what: string) =>
    secrets.value(`config.basicAuth.${part}`, what, typed.basicAuth?.[part] ?? '', stored?.basicAuth?.[part]);
  const config: CustomRequestConfig = {
    ...typed,
    url: shown(secrets.url()),
    headers: secrets.headers(typed.headers, stored?.headers),
    basicAuth: typed.basicAuth && {
      username: login('username', 'the user name'),
      password: login('password', 'the password'),
    },
    body: mapStrings(typed.body, (text, path) => {
      if (text !== MASK && !isSecretMember(path, text)) return text;
      const before = memberAt(stored?.body, path);
      const field = ['config.body', ...path].join('.');
      return secrets.value(
        field,
        `the value of ${path.at(-1)}`,
        text,
        typeof before === 'string' ? before : undefined,
      );
    }),
  };
  if (secrets.problems.length > 0) throw Refusal.invalid(secrets.problems);
  return config;
}

/** A request that its author writes out. */
export const customSource: RequestSource<CustomRequestConfig> = {
  configure({ given, stored, definition, connectionId }: ConfigChange<CustomRequestConfig>) {
    // Secrets that are left out count as sent back masked, so that they follow no new origin either.
    const typed = parseConfig(customRequestConfigSchema, {
      ...(stored && withMaskedSecrets(stored)),
      ...given,
    });
    const config = withStoredSecrets(typed, stored);
    const alsoKnown = stored ? fieldsUsedBy(stored.url, stored.body) : [];
    const problems = customProblems(config, { definition, alsoKnown }, connectionId !== null);
    if (!stored && given.body === undefined && !['GET', 'DELETE'].includes(config.method))
      problems.push({ field: 'config.body', message: 'Give the body, or null to send none.' });
    if (problems.length > 0) throw Refusal.invalid(problems);
    return config;
  },

  present(config: CustomRequestConfig, { mayConfigure }: Reader) {
    const masked = withMaskedSecrets(config);
    const address = hidden(config.url);
    return mayConfigure
      ? { ...masked, url: shown(maskHiddenUrl(address)) }
      : { ...masked, url: maskAllButOrigin(address), body: mapStrings(masked.body, withoutSigningKeys) };
  },

  plan({ headers, basicAuth, escape, triggerOn, ...config }: CustomRequestConfig): RequestPlan {
    const ofSecrecy = (isSecret: boolean) =>
      Object.fromEntries(
        Object.entries(headers).filter(([name, value]) => isSecretHeader(name, value) === isSecret),
      );
    const login = basicAuth && basicAuthorization({ id: basicAuth.username, secret: basicAuth.password });
    return {
      ...config,
      headers: { ...ofSecrecy(true), ...login },
      openHeaders: ofSecrecy(false),
      escape: escape === 'auto' ? escapeFor(new URL(hidden(config.url)), config.body) : escape,
      bodySecrets: secretsInBody(config.body),
    };
  },
};
