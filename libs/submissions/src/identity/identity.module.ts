import { Module } from '@nestjs/common';
import { FormsModule } from '@waybill/forms';
import { Identities } from './identities';
import { IdentityKeysService } from './identity-keys.service';
import { VerifyingKeys } from './verifying-keys';

@Module({
  imports: [FormsModule],
  providers: [Identities, IdentityKeysService, VerifyingKeys],
  exports: [Identities, IdentityKeysService],
})
export class IdentityModule {}
