import { Module } from '@nestjs/common';
import { AccountService } from './account.service';
import { AddressChangesService } from './address-changes.service';
import { Afterwards } from './afterwards';
import { ApiTokensService } from './api-tokens.service';
import { InvitationsService } from './invitations.service';
import { JoiningService } from './joining.service';
import { MembersService } from './members.service';
import { OwnSignInsService } from './own-sign-ins.service';
import { PasswordResetsService } from './password-resets.service';
import { Proofs } from './proof';
import { SecondFactorRules } from './second-factor/second-factor-rule';
import { SecondFactorService } from './second-factor/second-factor.service';
import { SetupService } from './setup.service';
import { SignInThrottle } from './sign-in-throttle';
import { SignInsService } from './sign-ins.service';
import { WorkspacesService } from './workspaces.service';

const services = [
  AccountService,
  AddressChangesService,
  Afterwards,
  ApiTokensService,
  InvitationsService,
  JoiningService,
  MembersService,
  OwnSignInsService,
  PasswordResetsService,
  SecondFactorRules,
  SecondFactorService,
  SetupService,
  SignInsService,
  WorkspacesService,
];

@Module({ providers: [...services, Proofs, SignInThrottle], exports: services })
export class AccountsModule {}
