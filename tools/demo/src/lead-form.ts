import { EMAIL, NAME, THEME } from './samples';

export const HEARD_FROM = ['A search', 'LinkedIn', 'A colleague'];

const GERMAN = {
  title: 'Angebot anfordern',
  steps: [{ title: 'Über Sie' }, { title: 'Ihr Büro' }, { title: 'Fast fertig' }],
  fields: {
    first_name: { label: 'Vorname' },
    email: { label: 'Geschäftliche E-Mail' },
    desks: {
      label: 'Wie viele Arbeitsplätze?',
      options: { 'Up to 20': 'Bis 20', '21 to 100': '21 bis 100', 'Over 100': 'Über 100' },
    },
    message: { label: 'Sollten wir noch etwas wissen?' },
    photos: { label: 'Fotos oder ein Grundriss' },
    heard_from: {
      label: 'Wie haben Sie von uns erfahren?',
      options: {
        'A search': 'Über eine Suche',
        LinkedIn: 'LinkedIn',
        'A colleague': 'Aus dem Kollegenkreis',
      },
    },
    recommend: {
      label: 'Würden Sie Ihr Büro als Arbeitsort empfehlen?',
      minLabel: 'Auf keinen Fall',
      maxLabel: 'Unbedingt',
    },
    tips: { label: 'Schicken Sie mir **einmal im Monat** Pflegetipps' },
  },
  outcomes: { qualified: { title: 'Besichtigung buchen' } },
  ending: { title: 'Vielen Dank', message: 'Sie erhalten Ihr Angebot innerhalb eines Tages.' },
};

const SPANISH = {
  title: 'Pide un presupuesto',
  steps: [{ title: 'Sobre ti' }, { title: 'Tu oficina' }, { title: 'Ya casi está' }],
  fields: {
    first_name: { label: 'Nombre' },
    email: { label: 'Correo del trabajo' },
    desks: {
      label: '¿Cuántos puestos?',
      options: { 'Up to 20': 'Hasta 20', '21 to 100': 'De 21 a 100', 'Over 100': 'Más de 100' },
    },
    message: { label: '¿Algo que debamos saber?' },
    photos: { label: 'Fotos o un plano' },
    heard_from: {
      label: '¿Cómo nos conociste?',
      options: { 'A search': 'Por un buscador', LinkedIn: 'LinkedIn', 'A colleague': 'Por un colega' },
    },
    recommend: {
      label: '¿Recomendarías tu oficina como lugar de trabajo?',
      minLabel: 'En absoluto',
      maxLabel: 'Sin duda',
    },
    tips: { label: 'Quiero consejos de cuidado **una vez al mes**' },
  },
  outcomes: { qualified: { title: 'Reserva una visita' } },
  ending: { title: 'Gracias', message: 'Recibirás tu presupuesto en un día.' },
};

/** Larger offices are qualified, and are offered a meeting at `bookingLink`. */
export const leadForm = (bookingLink: string) => ({
  name: 'Quote request',
  published: true,
  language: 'en',
  title: 'Get a quote',
  theme: { ...THEME, radius: 10, pagePattern: 'glow' },
  steps: [
    { title: 'About you', partialSubmit: true, fields: [NAME, { ...EMAIL, workEmail: true }] },
    {
      title: 'Your office',
      fields: [
        {
          key: 'desks',
          type: 'dropdown',
          label: 'How many desks?',
          options: [
            'Up to 20',
            { value: '21 to 100', label: '21 to 100', points: 10 },
            { value: 'Over 100', label: 'Over 100', points: 30 },
          ],
        },
        { key: 'message', type: 'textarea', label: 'Anything we should know?' },
        {
          key: 'photos',
          type: 'file',
          label: 'Photos or a floor plan',
          accept: ['image/*', '.pdf'],
          maxMegabytes: 10,
        },
      ],
    },
    {
      title: 'Nearly done',
      fields: [
        {
          key: 'heard_from',
          type: 'single_choice',
          label: 'How did you hear of us?',
          options: HEARD_FROM,
          other: true,
        },
        {
          key: 'recommend',
          type: 'rating',
          label: 'Would you recommend your office as a place to work?',
          min: 0,
          max: 10,
          minLabel: 'Not at all',
          maxLabel: 'Certainly',
        },
        { key: 'tips', type: 'consent', label: 'Send me care tips **once a month**' },
      ],
    },
  ],
  outcomes: [
    {
      id: 'qualified',
      name: 'Qualified',
      when: { type: 'score', operator: 'at_least', value: 30 },
      ending: { title: 'Book a site visit', scheduler: { provider: 'calcom', url: bookingLink } },
    },
    { id: 'standard', name: 'Standard' },
  ],
  ending: { title: 'Thank you', message: 'Your quote will be with you within a day.' },
  translations: { de: GERMAN, es: SPANISH },
});
