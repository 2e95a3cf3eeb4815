import { Body, Controller, Delete, Get, Patch, Post, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import { AlertsService, AlertTests, SecondRoutes } from '@waybill/alerting';
import {
  alertSchema,
  alertSettingsSchema,
  alertStatusSchema,
  alertTestResultSchema,
  pageQuerySchema,
  pageSchema,
  secondRouteSchema,
  setSecondRouteSchema,
  type Alert,
  type AlertSettings,
  type AlertStatus,
  type AlertTestResult,
  type Page,
  type PageQuery,
  type SecondRoute,
  type SecondRouteRequest,
} from '@waybill/contracts';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/alerts')
@ApiTags(TAGS.alerts)
export class AlertsController {
  constructor(
    private readonly alerts: AlertsService,
    private readonly routes: SecondRoutes,
    private readonly tests: AlertTests,
  ) {}

  @Get()
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'List alerts, newest first' })
  @Reply(200, pageSchema(alertSchema))
  list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: pageQuerySchema }) query: PageQuery,
  ): Promise<Page<Alert>> {
    return this.alerts.list(caller, query);
  }

  @Get('status')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'See whether alerts can be sent' })
  @Reply(200, alertStatusSchema)
  status(@CurrentCaller() caller: Caller): Promise<AlertStatus> {
    return this.alerts.status(caller);
  }

  @Patch('settings')
  @Access('forms')
  @Records('alerts.changed')
  @ApiOperation({ summary: 'Ask for a notice when all has arrived, or stop it' })
  @Reply(200, alertStatusSchema)
  changeSettings(
    @CurrentCaller() caller: Caller,
    @Body({ schema: alertSettingsSchema }) settings: AlertSettings,
  ): Promise<AlertStatus> {
    return this.alerts.changeSettings(caller, settings);
  }

  @Post('test-mail')
  @Access('forms')
  @Records('nothing')
  @ApiOperation({
    summary: 'Mail yourself a test alert',
    description: 'Sends at once, and waits for the result.',
  })
  @Reply(200, alertTestResultSchema)
  testMail(@CurrentCaller() caller: Caller): Promise<AlertTestResult> {
    return this.tests.mail(caller);
  }

  @Put('route')
  @Access('forms')
  @Records('alerts.changed')
  @ApiOperation({ summary: 'Set the second route' })
  @Reply(200, secondRouteSchema)
  setRoute(
    @CurrentCaller() caller: Caller,
    @Body({ schema: setSecondRouteSchema }) request: SecondRouteRequest,
  ): Promise<SecondRoute> {
    return this.routes.set(caller, request);
  }

  @Delete('route')
  @Access('forms')
  @Records('alerts.changed')
  @ApiOperation({ summary: 'Remove the second route' })
  @Reply(204)
  removeRoute(@CurrentCaller() caller: Caller): Promise<void> {
    return this.routes.remove(caller);
  }

  @Post('route/test')
  @Access('forms')
  @Records('nothing')
  @ApiOperation({
    summary: 'Send a test alert by the second route',
    description: 'Sends at once, and waits for the result.',
  })
  @Reply(200, alertTestResultSchema)
  @Refuses(409, 'There is no second route.')
  testRoute(@WorkspaceId() workspaceId: string): Promise<AlertTestResult> {
    return this.tests.secondRoute(workspaceId);
  }
}
