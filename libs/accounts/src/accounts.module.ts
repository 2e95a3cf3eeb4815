import { Module } from '@nestjs/common';
import { AccountService } from './account.service';
import { Afterwards } from './afterwards';
import { ApiTokensService } from './api-tokens.service';
import { InvitationsService } from './invitations.service';
import { JoiningService } from './joining.service';
import { MembersService } from './members.service';
import { PasswordResetsService } from './password-resets.service';
import { Proofs } from './proof';
import { SetupService } from './setup.service';
import { SignInThrottle } from './sign-in-throttle';
import { SignInsService } from './sign-ins.service';
import { WorkspacesService } from './workspaces.service';

const services = [
  AccountService,
  Afterwards,
  ApiTokensService,
  InvitationsService,
  JoiningService,
  MembersService,
  PasswordResetsService,
  SetupService,
  SignInsService,
  WorkspacesService,
];

@Module({ providers: [...services, Proofs, SignInThrottle], exports: services })
export class AccountsModule {}
