import fc from 'fast-check';
import { expect, it } from 'vitest';
import { z } from 'zod';
import * as contracts from '.';

contracts.installIssueWording();
const { createDestinationSchema, pageQuerySchema, toFieldProblems, updateDestinationSchema } = contracts;
const messagesOf = (schema, value) =>
  toFieldProblems(schema.safeParse(value).error?.issues ?? []).map(({ message }) => message);

it.each([
  [{ concurrency: 1.5 }, 'Enter a whole number from 1 to 64.', updateDestinationSchema],
  [
    { rateLimit: { requests: 0, perSeconds: 1 } },
    'Enter a whole number from 1 to 10,000.',
    updateDestinationSchema,
  ],
  [
    { rateLimit: { requests: 5, perSeconds: 0.5 } },
    'Enter a whole number from 1 to 86,400.',
    updateDestinationSchema,
  ],
  [{ concurrency: 65 }, 'Enter a whole number from 1 to 64.', updateDestinationSchema],
  [{ name: 'x'.repeat(101) }, 'Use at most 100 characters.', updateDestinationSchema],
  [{ retry: 'often' }, 'Choose "standard" or "persistent".', updateDestinationSchema],
  [{ paused: 'yes' }, 'Give true or false.', updateDestinationSchema],
  [{ kind: 'webhook' }, 'This is required.', createDestinationSchema],
  [{ limit: '201' }, 'Enter 200 or less.', pageQuerySchema],
  [{ limit: 'all' }, 'Enter a number.', pageQuerySchema],
])('refuses %j with "%s"', (value, message, schema) => expect(messagesOf(schema, value)).toEqual([message]));

it("lets none of Zod's wording through, for any schema of the API", () => {
  const schemas = Object.values(contracts).filter((each) => each instanceof z.ZodType);
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 2 }), (value) => {
      const messages = schemas.flatMap((schema) => {
        const inEachMember = Object.fromEntries(Object.keys(schema.shape ?? {}).map((key) => [key, value]));
        return [...messagesOf(schema, value), ...messagesOf(schema, inEachMember)];
      });
      expect(
        messages.filter((message) => /^(Invalid|Too |Unrecognized)|expected|undefined/.test(message)),
      ).toEqual([]);
    }),
    { numRuns: 30 },
  );
});
