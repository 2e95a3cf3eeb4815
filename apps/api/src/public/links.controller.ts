import { Body, Controller, Get, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  askForLinkSchema,
  linkMailSchema,
  linkReceiptSchema,
  openedLinkSchema,
  openLinkSchema,
  type AskForLinkRequest,
  type LinkMail,
  type LinkReceipt,
  type OpenedLink,
  type OpenLinkRequest,
} from '@waybill/contracts';
import { LinkOpenings, LinkRequests, type Client } from '@waybill/submissions';
import { Access } from '../access/access';
import { Id, PublicFormId } from '../http/id-param';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { CurrentClient } from './current-client';

@Controller('public/v1/forms/:id/links')
@ApiTags(TAGS.public)
@Access('public')
export class LinksController {
  constructor(
    private readonly requests: LinkRequests,
    private readonly openings: LinkOpenings,
  ) {}

  @Post()
  @ApiOperation({
    summary: 'Mail a link to continue later',
    description: 'Saves the answers as typed, and submits nothing. The reply comes before the mail is sent.',
  })
  @Reply(200, linkReceiptSchema)
  @Refuses(401, 'The identity is missing, invalid or expired, as the member `identity` says.')
  @Refuses(403, 'The form sends no links, or none for this site or this respondent.')
  @Refuses(409, "The session is complete, or is another respondent's.")
  @Refuses(410, 'The form is closed.')
  ask(
    @PublicFormId() id: string,
    @Body({ schema: askForLinkSchema }) body: AskForLinkRequest,
    @CurrentClient() client: Client,
  ): Promise<LinkReceipt> {
    return this.requests.ask(id, body, client);
  }

  @Get(':linkId')
  @ApiOperation({ summary: "See what became of a link's mail" })
  @Reply(200, linkMailSchema)
  mail(@PublicFormId() id: string, @Id('linkId') linkId: string): Promise<LinkMail> {
    return this.requests.mailOf(id, linkId);
  }

  @Post('open')
  @ApiOperation({ summary: 'Open a link to continue', description: 'It can be opened any number of times.' })
  @Reply(200, openedLinkSchema)
  @Refuses(410, 'The form is closed.')
  open(
    @PublicFormId() id: string,
    @Body({ schema: openLinkSchema }) body: OpenLinkRequest,
    @CurrentClient() client: Client,
  ): Promise<OpenedLink> {
    return this.openings.open(id, body, client);
  }
}
