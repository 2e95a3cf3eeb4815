import { Controller, Delete, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { OwnSignInsService, type AccountHolder } from '@waybill/accounts';
import {
  listedSignInSchema,
  pageSchema,
  type ListedSignIn,
  type Page,
  type PageQuery,
} from '@waybill/contracts';
import { Access } from '../access/access';
import { Records } from '../access/records';
import { CurrentHolder } from '../access/sign-in-cookie';
import { Id } from '../http/id-param';
import { shortList, shortListQuerySchema } from '../http/short-list';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/account/sign-ins')
@ApiTags(TAGS.accounts)
@Access('user')
export class OwnSignInsController {
  constructor(private readonly signIns: OwnSignInsService) {}

  @Get()
  @Records('nothing')
  @ApiOperation({ summary: 'List your sign-ins', description: 'This one, and then the newest first.' })
  @Reply(200, pageSchema(listedSignInSchema))
  async list(
    @CurrentHolder() holder: AccountHolder,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<ListedSignIn>> {
    return shortList(await this.signIns.list(holder), query);
  }

  @Delete()
  @Records('account.sign_in_ended')
  @ApiOperation({ summary: 'End all your other sign-ins' })
  @Reply(204)
  endOthers(@CurrentHolder() holder: AccountHolder): Promise<void> {
    return this.signIns.endOthers(holder);
  }

  @Delete(':id')
  @Records('account.sign_in_ended')
  @ApiOperation({ summary: 'End one of your sign-ins' })
  @Reply(204)
  end(@CurrentHolder() holder: AccountHolder, @Id() id: string): Promise<void> {
    return this.signIns.end(holder, id);
  }
}
