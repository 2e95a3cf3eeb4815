import { applyDecorators } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiExtension } from '@nestjs/swagger';
import type { AuditAction } from '@waybill/contracts';

export const RECORDS_EXTENSION = 'x-records';

export const Recorded = Reflector.createDecorator<AuditAction[]>();

/** What a route may write to the audit log. The server does not start while one that is not public leaves it out. */
export function Records(...declared: ['nothing'] | [AuditAction, ...AuditAction[]]): MethodDecorator {
  const actions = declared.filter((action) => action !== 'nothing');
  return applyDecorators(Recorded(actions), ApiExtension(RECORDS_EXTENSION, actions));
}
