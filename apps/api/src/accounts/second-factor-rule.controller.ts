import { Body, Controller, Get, Put } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { SecondFactorRules, type Caller } from '@waybill/accounts';
import {
  secondFactorRuleReplySchema,
  secondFactorRuleSchema,
  type SecondFactorRule,
  type SecondFactorRuleRequest,
} from '@waybill/contracts';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/workspace/second-factor')
@ApiTags(TAGS.accounts)
@Access('members')
export class SecondFactorRuleController {
  constructor(private readonly rules: SecondFactorRules) {}

  @Get()
  @Records('nothing')
  @ApiOperation({ summary: 'See whether a second factor is required, and who lacks one' })
  @Reply(200, secondFactorRuleReplySchema)
  get(@WorkspaceId() workspaceId: string): Promise<SecondFactorRule> {
    return this.rules.describe(workspaceId);
  }

  @Put()
  @Records('workspace.changed')
  @ApiOperation({
    summary: 'Require a second factor, or stop requiring it',
    description:
      'A member without one then gets a 403 for all that they do in the workspace. Their API tokens keep working.',
  })
  @Reply(200, secondFactorRuleReplySchema)
  @Refuses(409, 'You have no second factor yourself.')
  set(
    @CurrentCaller() caller: Caller,
    @Body({ schema: secondFactorRuleSchema }) body: SecondFactorRuleRequest,
  ): Promise<SecondFactorRule> {
    return this.rules.set(caller, body.required);
  }
}
