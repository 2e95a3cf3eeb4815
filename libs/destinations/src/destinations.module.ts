import { Module } from '@nestjs/common';
import { Settings } from '@waybill/settings';
import { ConnectionsService } from './connections/connections.service';
import { Credentials } from './connections/credentials';
import { OAuthService } from './connections/oauth.service';
import { ProviderCalls } from './connections/provider-calls';
import { ProviderHttp } from './connections/provider-http';
import { TokenEndpoint } from './connections/token-endpoint';
import { DestinationKinds, KIND_CLASSES } from './destination-kinds';
import { EMAIL_PROVIDERS } from './email/providers';
import { AddressGuard } from './http/address-guard';
import { HttpClient } from './http/http-client';
import { ContactLedger } from './hubspot/contact-ledger';
import { EarlierWrites } from './hubspot/earlier-writes';
import { ClientTokens } from './oauth2/client-tokens';
import { OAuth2Calls } from './oauth2/oauth2-calls';
import { PresetSource } from './presets/preset-source';
import { SpreadsheetTurns } from './sheets/spreadsheet-turns';
import { WebhookKind } from './webhook/webhook-kind';

@Module({
  providers: [
    {
      provide: AddressGuard,
      inject: [Settings],
      useFactory: (settings: Settings) => new AddressGuard(settings.allowedPrivateHosts),
    },
    HttpClient,
    ProviderHttp,
    ClientTokens,
    OAuth2Calls,
    TokenEndpoint,
    Credentials,
    ProviderCalls,
    PresetSource,
    SpreadsheetTurns,
    ContactLedger,
    EarlierWrites,
    ConnectionsService,
    OAuthService,
    ...Object.values(KIND_CLASSES),
    ...EMAIL_PROVIDERS,
    DestinationKinds,
  ],
  exports: [HttpClient, WebhookKind, ...EMAIL_PROVIDERS, DestinationKinds, ConnectionsService, OAuthService],
})
export class DestinationsModule {}
