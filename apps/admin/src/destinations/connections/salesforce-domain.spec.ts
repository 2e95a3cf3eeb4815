import { expect, it } from 'vitest';
import { myDomainProblem, salesforceTokenUrl } from './salesforce-domain';

it.each([
  ' acme.my.salesforce.com/ ',
  'https://ACME.my.salesforce.com/services/oauth2/token',
  'https://acme.lightning.force.com/lightning/o/Lead/list?filterName=Recent',
  'https://acme.my.salesforce-setup.com/lightning/setup/OrgDomain/home',
])('finds the token URL in %s', (typed) => {
  expect(myDomainProblem(typed)).toBeUndefined();
  expect(salesforceTokenUrl(typed)).toBe('https://acme.my.salesforce.com/services/oauth2/token');
});

it.each(['', 'acme', 'Acme Ltd', 'https://login.salesforce.com'])(
  'asks for the own domain in place of "%s"',
  (typed) => {
    expect(myDomainProblem(typed)).toContain('acme.my.salesforce.com');
  },
);
