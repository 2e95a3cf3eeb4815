import { Body, Controller, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { factorAdded, factorRemoved, SecondFactorService, type AccountHolder } from '@waybill/accounts';
import {
  codeSchema,
  proofSchema,
  recoveryCodesSchema,
  secondFactorKeySchema,
  type CodeRequest,
  type Proof,
  type RecoveryCodes,
  type SecondFactorKey,
} from '@waybill/contracts';
import { Settings } from '@waybill/settings';
import { Access } from '../access/access';
import { Records } from '../access/records';
import { CurrentHolder } from '../access/sign-in-cookie';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { AccountMail } from './account-mail';

@Controller('api/v1/account/second-factor')
@ApiTags(TAGS.accounts)
@Access('user')
export class SecondFactorController {
  constructor(
    private readonly factors: SecondFactorService,
    private readonly mail: AccountMail,
    private readonly settings: Settings,
  ) {}

  @Post('setup')
  @Records('nothing')
  @ApiOperation({
    summary: 'Get a key for an authenticator app',
    description: 'Nothing changes until a code confirms it, from this sign-in and within 30 minutes.',
  })
  @Reply(200, secondFactorKeySchema)
  begin(
    @CurrentHolder() holder: AccountHolder,
    @Body({ schema: proofSchema }) body: Proof,
  ): Promise<SecondFactorKey> {
    return this.factors.beginSetup(holder, body);
  }

  @Post()
  @Records('account.second_factor_added')
  @ApiOperation({
    summary: 'Turn on your second factor',
    description:
      'Takes a code of the new key. It replaces any earlier key and recovery codes, and signs you out everywhere else.',
  })
  @Reply(201, recoveryCodesSchema)
  @Refuses(410, 'No key is waiting for a code.')
  async confirm(
    @CurrentHolder() holder: AccountHolder,
    @Body({ schema: codeSchema }) body: CodeRequest,
  ): Promise<RecoveryCodes> {
    const { recoveryCodes, email, replaced } = await this.factors.confirm(holder, body.code);
    this.mail.tellLater(factorAdded(this.settings.publicUrl, email, replaced));
    return { recoveryCodes };
  }

  @Post('recovery-codes')
  @Records('account.recovery_codes_replaced')
  @ApiOperation({ summary: 'Make new recovery codes', description: 'The earlier ones stop working.' })
  @Reply(201, recoveryCodesSchema)
  @Refuses(409, 'The account has no second factor.')
  replaceRecoveryCodes(
    @CurrentHolder() holder: AccountHolder,
    @Body({ schema: proofSchema }) body: Proof,
  ): Promise<RecoveryCodes> {
    return this.factors.replaceRecoveryCodes(holder, body);
  }

  @Post('remove')
  @Records('account.second_factor_removed')
  @ApiOperation({ summary: 'Turn off your second factor' })
  @Reply(204)
  @Refuses(409, 'The account has no second factor.')
  async remove(
    @CurrentHolder() holder: AccountHolder,
    @Body({ schema: proofSchema }) body: Proof,
  ): Promise<void> {
    const { email } = await this.factors.remove(holder, body);
    this.mail.tellLater(factorRemoved(this.settings.publicUrl, email));
  }
}
