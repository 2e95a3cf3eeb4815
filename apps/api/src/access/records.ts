import { applyDecorators } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiExtension } from '@nestjs/swagger';
import type { AuditAction } from '@waybill/contracts';

export const RECORDS_EXTENSION = 'x-records';

export const Recorded = Reflector.createDecorator<AuditAction[]>();

/** What a route may write to the audit log. A route that does not say is refused, unless it is public. */
export function Records(...declared: ['nothing'] | [AuditAction, ...AuditAction[]]): MethodDecorator {
  const actions = declared.filter((action) => action !== 'nothing');
  return applyDecorators(Recorded(actions), ApiExtension(RECORDS_EXTENSION, actions));
}
