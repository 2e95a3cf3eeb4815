export const SALESFORCE_TOKEN_PATH = '/services/oauth2/token';

/** Undefined for what is no web address. */
export function typedUrl(text: string): URL | undefined {
  const typed = text.trim().replace(/^["']|["']$/g, '');
  try {
    const url = new URL(/^https?:\/\//i.test(typed) ? typed : `https://${typed}`);
    return /^[\w.:[\]-]+$/.test(url.host) ? url : undefined;
  } catch {
    return undefined;
  }
}

/** From any address of the organisation, such as that of the page that is open in Salesforce. */
export function salesforceTokenUrl(text: string): string {
  const origin = typedUrl(text)?.origin;
  if (!origin) return text;
  const myDomain = origin.replace(/\.(lightning\.force|my\.salesforce-setup)\.com$/, '.my.salesforce.com');
  return myDomain + SALESFORCE_TOKEN_PATH;
}

export function myDomainProblem(text: string): string | undefined {
  const host = typedUrl(text)?.host;
  if (!host || !/[.:]/.test(host)) return 'Enter an address such as acme.my.salesforce.com.';
  if (!/^(login|test)\.salesforce\.com$/.test(host)) return undefined;
  return 'Salesforce gives these tokens only at your own domain, such as acme.my.salesforce.com.';
}
