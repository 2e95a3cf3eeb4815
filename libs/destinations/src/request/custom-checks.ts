import { HEADER_NAMES, type CustomRequestConfig, type FieldProblem } from '@waybill/contracts';
import { readReferences, templateProblems, type TemplateCheck } from '../templates/check';
import { written } from '../templates/known-names';
import { hidden, PLACEHOLDER } from './address';
import { CONTENT_TYPES, isContainer } from './body';

type Form = Omit<TemplateCheck, 'field'>;

function headerProblem(value: string): string | undefined {
  // An `assign` in a branch that is not taken would hide what a name stands for.
  if (value.includes('{%')) return 'A header takes placeholders, but no tags such as {% if %}.';
  const references = readReferences(value);
  if (typeof references === 'string') return references;
  const refused = references.map(written).find((name) => !(HEADER_NAMES as string[]).includes(name));
  if (refused === undefined) return undefined;
  return `A header cannot use "${refused}", only what no respondent can change: ${HEADER_NAMES.join(', ')}.`;
}

function bodyProblem({ method, format, body }: CustomRequestConfig): string | undefined {
  if (body === null) return undefined;
  if (method === 'GET') return 'A GET has no body. Empty it, and put the answers in the address.';
  if (format === 'form' && (!isContainer(body) || Array.isArray(body)))
    return 'Write the form as a JSON object, such as {"email": "{{ answers.email }}"}. It is sent form-encoded.';
  const isPlaceholder = typeof body === 'string' && body.match(PLACEHOLDER)?.[0] === body;
  if (isContainer(body) || isPlaceholder) return undefined;
  return 'Write the body as JSON, such as {"email": "{{ answers.email }}"}.';
}

/** An API that read JSON as a form would find members in an answer's `&` and `=`. */
function contentTypeProblem(name: string, value: string, config: CustomRequestConfig): string | undefined {
  if (config.body === null || name.toLowerCase() !== 'content-type') return undefined;
  const type = value.replace(/\s*;.*/, '').toLowerCase();
  const others = [CONTENT_TYPES[config.format === 'json' ? 'form' : 'json'], 'multipart/form-data'];
  if (!others.includes(type)) return undefined;
  return `The body is sent as ${CONTENT_TYPES[config.format]}. Remove this header, and choose JSON or form fields as the format.`;
}

/** Each of these sets the Authorization header, so only one can be meant. */
function signInProblems(
  { url, headers, basicAuth }: CustomRequestConfig,
  hasConnection: boolean,
): FieldProblem[] {
  const { username, password } = new URL(hidden(url));
  const header = Object.keys(headers).find((name) => name.toLowerCase() === 'authorization');
  const [first, ...others] = [
    hasConnection && { field: 'connectionId', way: 'the connection' },
    basicAuth && { field: 'config.basicAuth.username', way: 'the user name and password' },
    header && { field: `config.headers.${header}`, way: 'the Authorization header' },
    (username || password) && { field: 'config.url', way: 'the user in the address' },
  ].filter((each) => !!each);
  return others.map(({ field, way }) => ({
    field,
    message: `Sign in with ${first?.way} or with ${way}, not both.`,
  }));
}

function repeatedHeaders(headers: Record<string, string>): FieldProblem[] {
  const names = Object.keys(headers);
  return names
    .filter((name, i) => names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) < i)
    .map((name) => ({ field: `config.headers.${name}`, message: 'This header is given twice.' }));
}

const at = (field: string, message: string | undefined) => (message ? [{ field, message }] : []);

export function customProblems(
  config: CustomRequestConfig,
  form: Form,
  hasConnection: boolean,
): FieldProblem[] {
  const misshapen = at('config.body', bodyProblem(config));
  return [
    ...templateProblems(config.url, { ...form, field: 'config.url' }),
    ...Object.entries(config.headers).flatMap(([name, value]) =>
      at(`config.headers.${name}`, headerProblem(value) ?? contentTypeProblem(name, value, config)),
    ),
    ...repeatedHeaders(config.headers),
    ...signInProblems(config, hasConnection),
    ...(misshapen.length > 0 ? misshapen : templateProblems(config.body, { ...form, field: 'config.body' })),
  ];
}
