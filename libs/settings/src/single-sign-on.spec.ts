import { describe, expect, it } from 'vitest';
import { Settings } from './settings';

const CLIENT = {
  WAYBILL_OIDC_ISSUER: 'https://login.example.com/realms/acme',
  WAYBILL_OIDC_CLIENT_ID: 'waybill',
  WAYBILL_OIDC_CLIENT_SECRET: 'hunter2',
};
const withIssuer = (WAYBILL_OIDC_ISSUER) => new Settings({ ...CLIENT, WAYBILL_OIDC_ISSUER });

describe('the settings of single sign-on', () => {
  it('leave it off by default', () => expect(new Settings({}).singleSignOn).toBeUndefined());

  it.each(Object.keys(CLIENT))('are refused without %s', (name) => {
    expect(() => new Settings({ ...CLIENT, [name]: '' })).toThrow(name);
  });

  it.each([
    'https://acme.okta.com/',
    'https://login.microsoftonline.com/0a1b2c3d-0000-4000-8000-000000000000/v2.0',
    'http://localhost:8080/realms/acme',
    'http://127.0.0.1:8080/',
    'http://[::1]:8080/',
  ])('take the issuer %s as it is', (issuer) => expect(withIssuer(issuer).singleSignOn.issuer).toBe(issuer));

  it.each([
    ['login.example.com', 'must be a URL'],
    ['http://login.example.com', 'must begin with https://'],
    ['http://127.0.0.1.example.com', 'must begin with https://'],
    ['https://login.example.com/.well-known/openid-configuration', 'must be the issuer alone'],
    ['https://login.example.com/?tenant=acme', 'must be the issuer alone'],
    ['https://waybill:hunter2@login.example.com', 'must be the issuer alone'],
    ['https://login.microsoftonline.com/common/v2.0', 'must name your own'],
  ])('refuse the issuer %s', (issuer, why) => {
    expect(() => withIssuer(issuer)).toThrow(`WAYBILL_OIDC_ISSUER ${why}`);
  });

  it('refuse a trusted domain that is a pattern or an address', () => {
    for (const WAYBILL_OIDC_TRUSTED_DOMAINS of ['*.example.com', '@example.com', 'com'])
      expect(() => new Settings({ ...CLIENT, WAYBILL_OIDC_TRUSTED_DOMAINS })).toThrow('TRUSTED_DOMAINS has');
  });
});
