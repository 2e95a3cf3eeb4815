import { randomInt } from 'node:crypto';
import { Account } from '../base/account';
import { property, usualProperties, type Property, type PropertyTraits } from './properties';

export const SCOPES = {
  account: 'oauth',
  read: 'crm.objects.contacts.read',
  write: 'crm.objects.contacts.write',
  forms: 'forms',
};

export type Values = Record<string, string>;

export interface Contact {
  id: string;
  properties: Values;
  /** From the first visit of a cookie that a form submission has joined to it. */
  originalSource?: string;
}

export interface Note {
  id: string;
  contactId: string;
  body: string;
  timestamp: string;
}

export interface Form {
  id: string;
  name: string;
  fields: { name: string; required: boolean }[];
  recaptchaEnabled: boolean;
}

export interface FormSubmission {
  formId: string;
  values: Values;
  submittedAt: number;
  context?: { hutk?: string; pageUri?: string; pageName?: string };
}

/** A HubSpot account. `contacts`, `notes`, `forms` and `formSubmissions` are what it holds, oldest first. */
export class Portal extends Account {
  readonly id = randomInt(10_000_000, 100_000_000);
  timeZone = 'US/Eastern';
  /** The limit of the free plan. */
  callsIn10Seconds = 100;
  /** Properties without which a contact cannot be created. */
  required: string[] = [];
  override tokenSeconds = 1800;
  deleted = false;

  readonly properties = new Map(usualProperties().map((each) => [each.name, each]));
  readonly contacts: Contact[] = [];
  readonly notes: Note[] = [];
  readonly forms: Form[] = [];
  readonly formSubmissions: FormSubmission[] = [];
  /** Answered with 200 like the others, but kept apart from the contact. */
  readonly spamSubmissions: FormSubmission[] = [];
  /** The source of each visitor that the tracking code has seen, by their `hubspotutk` cookie. */
  readonly visitors = new Map<string, string>();
  /** The hosts that the account tracks. */
  siteDomains = ['example.com'];
  /** Cookies and pages that it takes for invalid, well-formed though they are. HubSpot does not publish its rules. */
  invalidContext: string[] = [];
  private lastId = 100;

  constructor(name: string) {
    super(name, 'pat-simulated-', Object.values(SCOPES));
  }

  delete(): void {
    this.deleted = true;
    this.revoke();
  }

  addProperty(name: string, label = name, traits: PropertyTraits = {}): Property {
    const added = property(name, label, traits);
    this.properties.set(name, added);
    return added;
  }

  contact(email: string): Contact | undefined {
    const wanted = email.toLowerCase();
    return this.contacts.find(({ properties }) => properties.email === wanted);
  }

  addContact(properties: Values): Contact {
    const contact = { id: String(++this.lastId), properties: {} };
    this.contacts.push(contact);
    return this.update(contact, properties);
  }

  update(contact: Contact, values: Values): Contact {
    const merged = {
      ...contact.properties,
      ...values,
      ...(values.email && { email: values.email.toLowerCase() }),
    };
    contact.properties = Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== ''));
    return contact;
  }

  addNote(contactId: string, body: string, timestamp = new Date().toISOString()): Note {
    const note = { id: String(++this.lastId), contactId, body, timestamp };
    this.notes.push(note);
    return note;
  }
}
