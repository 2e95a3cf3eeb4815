import { Body, Controller, Delete, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { addressChanged, AddressChangesService, SignInsService, type AccountHolder } from '@waybill/accounts';
import {
  changeAddressSchema,
  linkSchema,
  Refusal,
  signedInSchema,
  type ChangeAddressRequest,
  type LinkRequest,
  type SignedIn,
} from '@waybill/contracts';
import { Settings } from '@waybill/settings';
import { Access, UserId } from '../access/access';
import { Records } from '../access/records';
import { CurrentHolder } from '../access/sign-in-cookie';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { AccountMail } from './account-mail';

@Controller('api/v1/account/address-change')
@ApiTags(TAGS.accounts)
@Access('user')
export class AddressChangeController {
  constructor(
    private readonly changes: AddressChangesService,
    private readonly signIns: SignInsService,
    private readonly mail: AccountMail,
    private readonly settings: Settings,
  ) {}

  @Post()
  @Records('nothing')
  @ApiOperation({
    summary: 'Ask to change your address',
    description:
      'Mails a link to the new address. The reply is the same whether or not another account has it.',
  })
  @Reply(202)
  @Refuses(409, 'There is no mail server.')
  @Refuses(503, 'The mail server did not take the mail.')
  async ask(
    @CurrentHolder() holder: AccountHolder,
    @Body({ schema: changeAddressSchema }) body: ChangeAddressRequest,
  ): Promise<void> {
    if (!this.mail.isConfigured)
      throw new Refusal(
        409,
        'This Waybill has no mail server. Ask its operator to run "waybill change-address".',
      );
    await this.changes.ask(holder, body, (link) => this.mail.offerAddress(body.email, link));
  }

  @Delete()
  @Records('nothing')
  @ApiOperation({ summary: 'Withdraw a change of address', description: 'Its link stops working.' })
  @Reply(204)
  withdraw(@UserId() userId: string): Promise<void> {
    return this.changes.withdraw(userId);
  }

  @Post('confirm')
  @Records('account.address_changed')
  @ApiOperation({ summary: 'Confirm your new address', description: 'The old address is told by mail.' })
  @Reply(200, signedInSchema)
  @Refuses(409, 'Another account has the address.')
  @Refuses(410, 'The link has expired or has been used.')
  async confirm(
    @CurrentHolder() holder: AccountHolder,
    @Body({ schema: linkSchema }) body: LinkRequest,
  ): Promise<SignedIn> {
    const change = await this.changes.confirm(holder, body.token);
    this.mail.tellLater(addressChanged(this.settings.publicUrl, change));
    return this.signIns.describe(holder.userId);
  }
}
