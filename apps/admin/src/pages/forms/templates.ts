import type { ChoiceOption, Field, FormDefinition } from '@waybill/domain';
import type { Artwork } from './template-artwork';

export interface Template {
  name: string;
  hint: string;
  definition: FormDefinition;
  /** Drawn in the browser and uploaded as the new form's cover. */
  artwork?: Artwork;
}

const scored = (points: Record<string, number>): ChoiceOption[] =>
  Object.entries(points).map(([label, each]) => ({ value: label, label, points: each || undefined }));
const plain = (...labels: string[]): ChoiceOption[] => labels.map((label) => ({ value: label, label }));

const NAME: Field = { key: 'name', type: 'text', label: 'Your name', required: true };
const EMAIL: Field = { key: 'email', type: 'email', label: 'Email', required: true };
const NAME_AND_EMAIL = [NAME, EMAIL].map((field) => ({ ...field, halfWidth: true }));

const LEAD: FormDefinition = {
  title: 'Request a demo',
  description: 'Three short steps, and we will show you around.',
  theme: { accent: '#4338ca', background: '#ffffff', radius: 10, pagePattern: 'glow' },
  steps: [
    {
      title: 'About you',
      partialSubmit: true,
      // A CRM keeps a name in two parts, and has no property for a whole one.
      fields: [
        { key: 'first_name', type: 'text', label: 'First name', required: true, halfWidth: true },
        { key: 'last_name', type: 'text', label: 'Last name', halfWidth: true },
        { ...EMAIL, label: 'Work email', workEmail: true },
      ],
    },
    {
      title: 'Your company',
      description: 'Thanks, {{first_name}}. This helps us show you the right things.',
      fields: [
        { key: 'company', type: 'text', label: 'Company' },
        {
          key: 'company_size',
          type: 'single_choice',
          label: 'How many people work there?',
          required: true,
          options: scored({ 'Up to 10': 0, '11 to 50': 10, '51 to 500': 20, 'Over 500': 30 }),
        },
      ],
    },
    {
      title: 'Your plans',
      fields: [
        {
          key: 'timeline',
          type: 'single_choice',
          label: 'When would you like to start?',
          required: true,
          options: scored({ 'This month': 20, 'This quarter': 10, 'Just looking': 0 }),
        },
        {
          key: 'phone',
          type: 'phone',
          label: 'A number we can call today',
          showIf: { type: 'answer', key: 'timeline', operator: 'is', value: 'This month' },
        },
      ],
    },
  ],
  outcomes: [
    {
      id: 'qualified',
      name: 'Qualified',
      when: { type: 'score', operator: 'at_least', value: 30 },
      ending: { title: 'Let’s talk', message: 'We will write within a working day to find a time.' },
    },
    { id: 'not_qualified', name: 'Not qualified' },
  ],
  ending: { title: 'Thank you', message: 'We will be in touch.' },
};

const FEEDBACK: FormDefinition = {
  title: 'How are we doing?',
  theme: { layout: 'one_at_a_time', accent: '#5eead4', background: '#0b1f24', radius: 12 },
  steps: [
    {
      fields: [
        {
          key: 'recommend',
          type: 'rating',
          label: 'How likely are you to recommend us?',
          minLabel: 'Not at all likely',
          maxLabel: 'Very likely',
          required: true,
          min: 0,
          max: 10,
        },
        {
          key: 'valued',
          type: 'single_choice',
          label: 'What earned us the {{recommend|score}}?',
          options: plain('It is easy to use', 'It saves me time', 'The help I get', 'The price'),
          other: true,
          showIf: { type: 'answer', key: 'recommend', operator: 'at_least', value: 9 },
        },
        {
          key: 'improve',
          type: 'textarea',
          label: 'What should we do better?',
          showIf: { type: 'answer', key: 'recommend', operator: 'at_most', value: 8 },
        },
        { key: 'email', type: 'email', label: 'Email, if we may follow up' },
      ],
    },
  ],
  outcomes: [
    {
      id: 'promoter',
      name: 'Promoter',
      when: { type: 'answer', key: 'recommend', operator: 'at_least', value: 9 },
    },
    {
      id: 'passive',
      name: 'Passive',
      when: { type: 'answer', key: 'recommend', operator: 'at_least', value: 7 },
    },
    { id: 'detractor', name: 'Detractor' },
  ],
  ending: { title: 'Thank you', message: 'We read every answer.' },
};

const EVENT: FormDefinition = {
  title: 'Save your seat',
  description: 'An evening of short talks and long conversations. Signing up takes a minute.',
  theme: { layout: 'one_at_a_time', accent: '#c2410c', background: '#fff8f0', text: '#2b1d13', radius: 14 },
  steps: [
    {
      fields: [
        { ...NAME, label: 'What is your name?' },
        { ...EMAIL, label: 'Where shall we send your ticket, {{name}}?' },
        {
          key: 'attending',
          type: 'single_choice',
          label: 'How will you attend?',
          required: true,
          options: plain('In person', 'Online'),
        },
        {
          key: 'diet',
          type: 'multiple_choice',
          label: 'Any dietary needs?',
          options: plain('Vegetarian', 'Vegan', 'Gluten-free'),
          other: true,
          showIf: { type: 'answer', key: 'attending', operator: 'is', value: 'In person' },
        },
        { key: 'updates', type: 'consent', label: 'Tell me about future events' },
      ],
    },
  ],
  ending: { title: 'You are on the list', message: 'See you there, {{name}}.' },
};

const CONTACT: FormDefinition = {
  title: 'Get in touch',
  description: 'Write to us, and a person will answer.',
  theme: { accent: '#15703f', background: '#ffffff', radius: 10 },
  steps: [
    { fields: [...NAME_AND_EMAIL, { key: 'message', type: 'textarea', label: 'Message', required: true }] },
  ],
};

const JOB: FormDefinition = {
  title: 'Apply to join us',
  description: 'Tell us who you are and what you have made.',
  theme: {
    accent: '#1c1917',
    background: '#fffdf8',
    radius: 2,
    font: 'Charter, Georgia, serif',
    pageColor: '#efe9dc',
  },
  steps: [
    {
      fields: [
        ...NAME_AND_EMAIL,
        {
          key: 'cv',
          type: 'file',
          label: 'Your CV',
          required: true,
          maxFiles: 1,
          maxMegabytes: 10,
          accept: ['.pdf', '.doc', '.docx', '.odt', '.rtf', '.txt'],
        },
        { key: 'portfolio', type: 'url', label: 'A link to your work' },
        { key: 'motivation', type: 'textarea', label: 'Why this job?' },
        { key: 'keep', type: 'consent', label: 'Keep my application for **other openings** too' },
      ],
    },
  ],
  ending: { title: 'Thank you', message: 'We have your application, and will be in touch.' },
};

const SUPPORT: FormDefinition = {
  title: 'How can we help?',
  theme: { accent: '#0369a1', background: '#ffffff', radius: 8, pagePattern: 'grid' },
  steps: [
    {
      fields: [
        EMAIL,
        { key: 'problem', type: 'textarea', label: 'What went wrong?', required: true },
        { key: 'screenshots', type: 'file', label: 'Screenshots', maxMegabytes: 10, accept: ['image/*'] },
      ],
    },
  ],
};

export const TEMPLATES = {
  lead: {
    name: 'Lead qualification',
    hint: 'Three steps, scored, and sorted into qualified or not.',
    definition: LEAD,
  },
  contact: { name: 'Contact', hint: 'Name, email and message.', definition: CONTACT, artwork: 'hills' },
  feedback: {
    name: 'Feedback',
    hint: 'A rating from 0 to 10, one question at a time.',
    definition: FEEDBACK,
  },
  event: {
    name: 'Event sign-up',
    hint: 'A cover, and one question at a time.',
    definition: EVENT,
    artwork: 'arches',
  },
  job: {
    name: 'Job application',
    hint: 'A CV to upload, and a consent to keep it.',
    definition: JOB,
  },
  support: { name: 'Support request', hint: 'What went wrong, with screenshots.', definition: SUPPORT },
  blank: { name: 'From scratch', hint: 'Only an email field.', definition: { steps: [{ fields: [EMAIL] }] } },
} satisfies Record<string, Template>;
