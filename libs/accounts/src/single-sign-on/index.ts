import { AllowedDomainsService } from './allowed-domains.service';
import { Attempts } from './attempts';
import { LinksService } from './links.service';
import { OpenIdProvider } from './openid-provider';
import { SingleSignOnService } from './single-sign-on.service';

export { ATTEMPT_LIFETIME } from './attempts';
export { OpenIdTransport, ProviderUnreachable } from './openid-transport';
export type { FinishedAttempt, StartedAttempt } from './single-sign-on.service';
export { AllowedDomainsService, LinksService, SingleSignOnService };

/** For the module that also provides an `OpenIdTransport`. */
export const SINGLE_SIGN_ON_PROVIDERS = [
  AllowedDomainsService,
  Attempts,
  LinksService,
  OpenIdProvider,
  SingleSignOnService,
];
