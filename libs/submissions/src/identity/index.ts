export { Identities } from './identities';
export { IdentityKeysService } from './identity-keys.service';
export { IdentityModule } from './identity.module';
