// Names every member of the file that the conversion does not use, also one that Typeform adds in future.
import { isObject } from '../paced';
import type { Report } from './report';
import type { Question, Screen, Typeform } from './source';
import { cut } from './text';

const MEDIA = 'Images and videos were left out.';
const BUTTONS = 'Custom button texts were left out. The form’s wording sets them for all steps.';
const LOOK = 'Waybill has its own layout for choices, ratings, dates and quotations.';
const TRACKING = 'Tracking codes were left out. Put yours on the page that embeds the form.';

const MESSAGES = new Map([
  ['attachment', MEDIA],
  ['media', MEDIA],
  ['layout', MEDIA],
  ['button_text', BUTTONS],
  ['shape', LOOK],
  ['supersized', LOOK],
  ['structure', LOOK],
  ['randomize', 'Choices are not shuffled.'],
  ['max_length', 'Only a text has a limit on its length, so this one was left out.'],
  ['default_country_code', 'A phone number has no default country. It is stored as it was typed.'],
  ['share_icons', 'Buttons for sharing on social media were left out.'],
  ['theme', 'The file does not hold the theme. Set colours and the font in the builder.'],
  ['notifications', 'Email notifications were left out. Add them as destinations.'],
  ['translation_languages', 'Translations were left out. The form has its main language only.'],
  ['google_analytics', TRACKING],
  ['google_tag_manager', TRACKING],
  ['facebook_pixel', TRACKING],
  ['are_uploads_public', 'Uploaded files open only for members. You can change that in the form’s settings.'],
  [
    'partial_responses_to_all_integrations',
    'Partial responses are off. Turn them on after a step in the builder, and in each destination.',
  ],
]);

/** Common settings, in words that their author knows. */
const TITLES = new Map([
  ['show_time_to_complete', 'Time to complete'],
  ['show_number_of_submissions', 'Number of submissions'],
  ['show_question_number', 'Question numbers'],
  ['show_key_hint_on_choices', 'Letters on choices'],
  ['show_cookie_consent', 'Cookie consent'],
  ['hide_navigation', 'Hidden navigation arrows'],
  ['hide_required_indicator', 'Hidden asterisks on required questions'],
  ['free_form_navigation', 'Free navigation between questions'],
  ['auto_translate', 'Automatic translation'],
  ['enrichment_in_renderer', 'Data enrichment'],
  ['meta', 'Link preview and search engine settings'],
]);

/** They identify things in Typeform, or only qualify another member. */
const WITHOUT_EFFECT = new Set(
  `id ref type title _links self workspace created_at last_updated_at published_at is_trial is_public
   show_button button_mode hide_marks vertical_alignment show_labels separator progress_bar show_progress_bar
   show_typeform_branding autosave_progress`.split(/\s+/),
);

function isSet(value: unknown): boolean {
  return isObject(value) ? Object.values(value).some(isSet) : Boolean(value);
}

function unused(holder: object, used: string[]): string[] {
  return Object.entries(holder).flatMap(([name, value]) =>
    isSet(value) && !used.includes(name) && !WITHOUT_EFFECT.has(name) ? [name] : [],
  );
}

function reportAll(names: string[], report: Report, about?: string): void {
  for (const name of names) {
    const [message, shown] = [MESSAGES.get(name), TITLES.get(name) ?? cut(name.toWellFormed(), 100)];
    if (message) report.add(message === LOOK ? 'changed' : 'left_out', message, about);
    else report.add('left_out', 'Waybill has no such setting.', about ? `${shown}, in “${about}”` : shown);
  }
}

export function reportQuestionLeftovers(question: Question, about: string, report: Report): void {
  const { properties, validations } = question;
  const used = ['description', 'fields', 'choices', 'steps', 'start_at_one', 'labels', 'alphabetical_order'];
  if (properties.button_text === 'Continue') used.push('button_text');
  const names = [
    ...unused(question, ['properties', 'validations', 'subfield_key']),
    ...unused(properties, [...used, 'allow_multiple_selection', 'allow_other_choice']),
    ...unused(validations, [
      'required',
      'min_value',
      'max_value',
      'min_selection',
      'max_selection',
      ...(question.type.endsWith('_text') ? ['max_length'] : []),
    ]),
    ...properties.choices.flatMap((choice) => unused(choice, ['label'])),
  ];
  reportAll(names, report, about);
}

export function reportScreenLeftovers(screen: Screen, about: string, report: Report): void {
  const { properties } = screen;
  const used = ['description', 'redirect_url', ...(properties.show_button ? [] : ['button_text'])];
  reportAll([...unused(screen, ['properties']), ...unused(properties, used)], report, about);
}

export function reportFormLeftovers(form: Typeform, report: Report): void {
  const used = [
    'fields',
    'hidden',
    'variables',
    'logic',
    'outcome',
    'welcome_screens',
    'thankyou_screens',
    'settings',
  ];
  reportAll(
    [...unused(form, used), ...unused(form.settings, ['language', 'redirect_after_submit_url'])],
    report,
  );
  if (form.settings.show_progress_bar === false && form.fields.length > 1)
    report.add('changed', 'A form of several steps always shows its progress.');
}
