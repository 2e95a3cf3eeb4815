import { ApiResponse } from '@nestjs/swagger';
import type { Refusal } from '@waybill/contracts';
import { PROBLEM_CONTENT } from './content';

/** Documents a refusal of this route's own. Those that many routes share are added by `tools/openapi`. */
export function Refuses(status: Refusal['status'], description: string): MethodDecorator {
  return ApiResponse({ status, description, content: PROBLEM_CONTENT });
}
