import { z } from 'zod';
import { Account, randomId } from '../base/account';
import { Rejection, type Reply, type Request } from '../base/http';
import { clientOf } from '../base/oauth-server';
import { bearerOf, Service } from '../base/service';

const TOKEN_PATH = '/services/oauth2/token';
const ROUTE = /^\/services\/data\/v\d\d\.0\/sobjects\/(\w+)\/(\w+)\/([^/]+)$/;

interface LeadField {
  type: 'text' | 'email' | 'number' | 'boolean';
  length?: number;
  required?: boolean;
  externalId?: boolean;
}
type Lead = Record<string, unknown>;

const error = (status: number, errorCode: string, message: string, fields?: string[]): Reply => ({
  status,
  body: [{ message, errorCode, fields }],
});
const refusal = (errorCode: string, message: string, ...fields: string[]) =>
  new Rejection(error(400, errorCode, message, fields));
const tokenError = (code: string, description: string): Reply => ({
  status: 400,
  body: { error: code, error_description: description },
});

/** An organisation, with its Lead object and one app. */
export class SalesforceOrg extends Account {
  readonly id = `00D${randomId(6)}`;
  readonly client = { id: `3MVG${randomId()}`, secret: randomId(32) };
  readonly fields: Record<string, LeadField> = {
    FirstName: { type: 'text', length: 40 },
    LastName: { type: 'text', length: 80, required: true },
    Company: { type: 'text', length: 255, required: true },
    Title: { type: 'text', length: 128 },
    Email: { type: 'email', length: 80 },
    Phone: { type: 'text', length: 40 },
    Website: { type: 'text', length: 255 },
    Description: { type: 'text', length: 32_000 },
    LeadSource: { type: 'text', length: 255 },
    NumberOfEmployees: { type: 'number' },
    Waybill_ID__c: { type: 'text', length: 64, externalId: true },
  };
  readonly leads: Lead[] = [];
  dailyCallsUsedUp = false;
  /** Whether a duplicate rule blocks a new lead that has another's email address. */
  blocksDuplicates = false;
  appRemoved = false;

  constructor(name: string) {
    super(name, '00D!AQ', ['api']);
  }

  override revoke(): void {
    super.revoke();
    this.appRemoved = true;
  }

  /** API names are the same in any case. */
  fieldNamed(given: string): [string, LeadField] | undefined {
    return Object.entries(this.fields).find(([name]) => name.toLowerCase() === given.toLowerCase());
  }
}

function valueOf(org: SalesforceOrg, given: string, value: unknown): [string, unknown] {
  const [name, field] = org.fieldNamed(given) ?? [];
  if (!name || !field) throw refusal('INVALID_FIELD', `No such column '${given}' on sobject of type Lead`);
  if (value === null || value === '') return [name, null];
  const scalar = z.union([z.string(), z.number(), z.boolean()]).safeParse(value).data;
  const isUnreadable =
    field.type === 'number'
      ? Number.isNaN(Number(scalar))
      : field.type === 'boolean' && typeof scalar !== 'boolean';
  if (scalar === undefined || isUnreadable)
    throw refusal(
      'JSON_PARSER_ERROR',
      `Cannot deserialize instance of ${field.type} from ${JSON.stringify(value)}`,
    );
  if (field.length === undefined) return [name, field.type === 'number' ? Number(scalar) : scalar];
  const text = String(scalar);
  if (text.length > field.length)
    throw refusal(
      'STRING_TOO_LONG',
      `${name}: data value too large: ${text} (max length=${field.length})`,
      name,
    );
  if (field.type === 'email' && !/^\S+@\S+\.\S+$/.test(text))
    throw refusal('INVALID_EMAIL_ADDRESS', `${name}: invalid email address: ${text}`, name);
  return [name, text];
}

function upsert(org: SalesforceOrg, keyField: string, key: string, body: Lead): Reply {
  const values = Object.fromEntries(Object.entries(body).map(([name, value]) => valueOf(org, name, value)));
  if (keyField in values)
    throw refusal('INVALID_FIELD', `The ${keyField} field should not be specified in the sobject data.`);
  const matches = org.leads.filter((lead) => lead[keyField] === key);
  if (matches.length > 1)
    return { status: 300, body: matches.map(({ Id }) => `/services/data/v66.0/sobjects/Lead/${String(Id)}`) };

  const [match] = matches;
  if (match?.IsConverted) throw refusal('CANNOT_UPDATE_CONVERTED_LEAD', 'cannot reference converted lead');
  const lead: Lead = {
    Id: `00Q${randomId(6)}`,
    ...match,
    ...values,
    ...Object.fromEntries([valueOf(org, keyField, key)]),
  };
  const missing = Object.keys(org.fields).filter((name) => org.fields[name]?.required && !lead[name]);
  if (missing.length > 0)
    throw refusal(
      'REQUIRED_FIELD_MISSING',
      `Required fields are missing: [${missing.join(', ')}]`,
      ...missing,
    );
  if (!match && org.blocksDuplicates && org.leads.some(({ Email }) => Email && Email === lead.Email))
    throw refusal('DUPLICATES_DETECTED', 'Use one of these records?');

  if (match) Object.assign(match, lead);
  else org.leads.push(lead);
  return { status: match ? 200 : 201, body: { id: lead.Id, success: true, errors: [], created: !match } };
}

/** Salesforce's client credentials flow, and its upsert of a lead by an external ID. */
export class SalesforceSimulator extends Service<SalesforceOrg> {
  get tokenUrl(): string {
    return this.url + TOKEN_PATH;
  }

  rateLimited(): Reply {
    return error(403, 'REQUEST_LIMIT_EXCEEDED', 'TotalRequests Limit exceeded.');
  }

  protected newAccount(name: string): SalesforceOrg {
    return new SalesforceOrg(name);
  }

  protected accountOf(request: Request): SalesforceOrg | undefined {
    const [clientId] = clientOf(request);
    return this.accounts.find(
      ({ client, tokens }) => client.id === clientId || tokens.has(bearerOf(request) ?? ''),
    );
  }

  protected route(request: Request): Reply {
    const org = this.accountOf(request);
    if (request.path === TOKEN_PATH) return this.token(request, org);
    const issued = org?.tokens.get(bearerOf(request) ?? '');
    if (!org || !issued || issued.grant.revoked || issued.expiresAt <= Date.now())
      return error(401, 'INVALID_SESSION_ID', 'Session expired or invalid');
    if (org.dailyCallsUsedUp) return this.rateLimited();

    const [, object, givenField = '', key = ''] = ROUTE.exec(request.path) ?? [];
    if (object?.toLowerCase() !== 'lead')
      return error(404, 'NOT_FOUND', 'The requested resource does not exist');
    const [keyField, field] = org.fieldNamed(givenField) ?? [];
    if (!keyField || !field?.externalId)
      return error(
        404,
        'NOT_FOUND',
        `Provided external ID field does not exist or is not accessible: ${givenField}`,
      );
    if (request.method !== 'PATCH')
      return error(405, 'METHOD_NOT_ALLOWED', `HTTP Method '${request.method}' not allowed.`);
    if (!request.headers['content-type']?.startsWith('application/json'))
      return error(415, 'UNSUPPORTED_MEDIA_TYPE', 'The media type is not supported by this resource');
    return upsert(org, keyField, decodeURIComponent(key), request.body);
  }

  private token(request: Request, org: SalesforceOrg | undefined): Reply {
    if (request.body.grant_type !== 'client_credentials')
      return tokenError('unsupported_grant_type', 'grant type not supported');
    if (!org || org.appRemoved) return tokenError('invalid_client_id', 'client identifier invalid');
    if (clientOf(request)[1] !== org.client.secret)
      return tokenError('invalid_client', 'invalid client credentials');
    if (request.body.scope) return tokenError('invalid_request', 'scope parameter not supported');
    return {
      body: {
        access_token: org.addToken(org.addGrant(['api'])),
        instance_url: this.url,
        id: `${this.url}/id/${org.id}/005${org.id.slice(3)}`,
        token_type: 'Bearer',
        scope: 'api',
        issued_at: String(Date.now()),
        signature: randomId(),
      },
    };
  }
}
