import { applyDecorators } from '@nestjs/common';
import { ApiDefaultResponse, ApiOkResponse } from '@nestjs/swagger';
import { textContent } from '../openapi/content';

/** Documents a route that answers with HTML, even when it refuses. */
export function PageReply(): MethodDecorator {
  const content = textContent('text/html');
  return applyDecorators(
    ApiOkResponse({ description: 'The page.', content }),
    ApiDefaultResponse({ description: 'A page that says what is wrong.', content }),
  );
}
