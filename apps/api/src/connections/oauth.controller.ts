import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  availableProviderSchema,
  finishedOAuthSchema,
  finishOAuthSchema,
  pageSchema,
  startedOAuthSchema,
  startOAuthSchema,
  type AvailableProvider,
  type FinishedOAuth,
  type FinishOAuthRequest,
  type Page,
  type PageQuery,
  type StartedOAuth,
  type StartOAuthRequest,
} from '@waybill/contracts';
import { OAuthService } from '@waybill/destinations';
import { Access, CurrentCaller } from '../access/access';
import { Records } from '../access/records';
import { shortList, shortListQuerySchema } from '../http/short-list';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1')
@ApiTags(TAGS.connections)
export class OAuthController {
  constructor(private readonly oauth: OAuthService) {}

  @Get('providers')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'List providers' })
  @Reply(200, pageSchema(availableProviderSchema))
  providers(@Query({ schema: shortListQuerySchema }) query: PageQuery): Page<AvailableProvider> {
    return shortList(this.oauth.availableProviders(), query);
  }

  @Post('oauth/start')
  @Access('forms')
  @Records('nothing')
  @ApiOperation({ summary: 'Begin OAuth', description: "`url` is the provider's consent page." })
  @Reply(200, startedOAuthSchema)
  @Refuses(409, 'The operator has set up no OAuth app for this provider.')
  start(
    @CurrentCaller() caller: Caller,
    @Body({ schema: startOAuthSchema }) body: StartOAuthRequest,
  ): Promise<StartedOAuth> {
    return this.oauth.start(caller, body);
  }

  @Post('oauth/finish')
  @Access('forms')
  @Records('connection.created', 'connection.reconnected')
  @ApiOperation({
    summary: 'Finish OAuth',
    description: 'Takes what the provider put in the query of its redirect.',
  })
  @Reply(200, finishedOAuthSchema)
  @Refuses(409, "The approval has expired, was used, or is someone else's.")
  finish(
    @CurrentCaller() caller: Caller,
    @Body({ schema: finishOAuthSchema }) body: FinishOAuthRequest,
  ): Promise<FinishedOAuth> {
    return this.oauth.finish(caller, body);
  }
}
