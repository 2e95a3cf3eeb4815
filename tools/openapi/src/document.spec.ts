import { join } from 'node:path';
import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, it } from 'vitest';
import { openApiDocument } from './document';

const text = await openApiDocument();
const { paths, tags } = JSON.parse(text);
const operations = Object.values(paths).flatMap(Object.values);
const failing = (isRight) =>
  operations.filter((operation) => !isRight(operation)).map(({ operationId }) => operationId);

it('is what docs/openapi.json holds; after a change to the API, run `npm run openapi`', () =>
  expect(text).toMatchFileSnapshot(join(import.meta.dirname, '../../../docs/openapi.json')));

it('is valid OpenAPI 3.1, whose references all resolve', async () => {
  const validator = new Validator();
  expect(await validator.validate(JSON.parse(text))).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');
  expect(() => validator.resolveRefs()).not.toThrow();
});

it('gives each operation an id of its own', () => {
  const ids = text.match(/"operationId": .*/g);
  expect([...new Set(ids)]).toEqual(ids);
});

it('gives each operation a summary', () => {
  expect(failing(({ summary }) => summary)).toEqual([]);
});

it('lists each operation under one of its headings', () => {
  const headings = tags.map(({ name }) => name);
  expect(failing((operation) => headings.includes(operation.tags?.[0]))).toEqual([]);
});

it('gives each operation a declared reply', () => {
  // For a route that declares nothing, `@nestjs/swagger` makes up a success without a description.
  const isDeclaredSuccess = ([status, { description }]) => status.startsWith('2') && description;
  expect(failing(({ responses }) => Object.entries(responses).some(isDeclaredSuccess))).toEqual([]);
});

it('says what each operation records in the audit log', () => {
  const isGuarded = ({ security }) => security.some(({ cookie }) => cookie);
  expect(failing((operation) => !isGuarded(operation) || operation['x-records'])).toEqual([]);
  expect(paths['/api/v1/forms'].post.description).toContain(
    'Recorded in the audit log as `form.created` or `form.published`.',
  );
});
