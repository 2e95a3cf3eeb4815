import { Module } from '@nestjs/common';
import { Identities } from './identities';
import { IdentityKeysService } from './identity-keys.service';
import { VerifyingKeys } from './verifying-keys';

@Module({
  providers: [Identities, IdentityKeysService, VerifyingKeys],
  exports: [Identities, IdentityKeysService],
})
export class IdentityModule {}
