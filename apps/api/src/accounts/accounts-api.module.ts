import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AccountsModule, OpenIdTransport, SINGLE_SIGN_ON_PROVIDERS } from '@waybill/accounts';
import { DestinationsModule } from '@waybill/destinations';
import { FormsModule } from '@waybill/forms';
import { IdentityModule } from '@waybill/submissions';
import { AccessGuard } from '../access/access.guard';
import { Callers } from '../access/callers';
import { SignInCookie } from '../access/sign-in-cookie';
import { AllowedDomainsController } from '../single-sign-on/allowed-domains.controller';
import { AttemptCookies } from '../single-sign-on/attempt-cookies';
import { OpenIdHttp } from '../single-sign-on/openid-http';
import { SingleSignOnController } from '../single-sign-on/single-sign-on.controller';
import { AccountMail } from './account-mail';
import { AccountController } from './account.controller';
import { AddressChangeController } from './address-change.controller';
import { ApiTokensController } from './api-tokens.controller';
import { IdentityKeysController } from './identity-keys.controller';
import { InvitationsController } from './invitations.controller';
import { JoiningController } from './joining.controller';
import { MembersController } from './members.controller';
import { OwnSignInsController } from './own-sign-ins.controller';
import { PasswordResetController } from './password-reset.controller';
import { SecondFactorRuleController } from './second-factor-rule.controller';
import { SecondFactorController } from './second-factor.controller';
import { SetupController } from './setup.controller';
import { SignInController } from './sign-in.controller';
import { WorkspacesController } from './workspaces.controller';

@Module({
  imports: [AccountsModule, FormsModule, DestinationsModule, IdentityModule],
  controllers: [
    AccountController,
    AllowedDomainsController,
    AddressChangeController,
    ApiTokensController,
    IdentityKeysController,
    InvitationsController,
    JoiningController,
    MembersController,
    OwnSignInsController,
    PasswordResetController,
    SecondFactorController,
    SecondFactorRuleController,
    SignInController,
    SetupController,
    SingleSignOnController,
    WorkspacesController,
  ],
  providers: [
    AccountMail,
    Callers,
    SignInCookie,
    { provide: APP_GUARD, useClass: AccessGuard },
    ...SINGLE_SIGN_ON_PROVIDERS,
    AttemptCookies,
    { provide: OpenIdTransport, useClass: OpenIdHttp },
  ],
  exports: [Callers],
})
export class AccountsApiModule {}
