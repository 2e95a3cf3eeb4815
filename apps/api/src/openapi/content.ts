import { getSchemaPath, type ContentObject } from '@nestjs/swagger';

export const PROBLEM_CONTENT: ContentObject = {
  'application/problem+json': { schema: { $ref: getSchemaPath('ProblemDetails') } },
};

export function textContent(mediaType: string): ContentObject {
  return { [mediaType]: { schema: { type: 'string' } } };
}
