import { applyDecorators, createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Caller, Permission } from '@waybill/accounts';
import type { FastifyRequest } from 'fastify';
import { documentPermissions, documentUser } from './document-access';

/** For a route where it depends on what is asked. */
interface PermissionsByBody {
  possible: Permission[];
  /** The body has not been validated yet. */
  neededFor(body: unknown): Permission[];
}

type Requirement = Permission | PermissionsByBody | 'user' | 'guest' | 'public';

export const Needs = Reflector.createDecorator<Requirement>();

function documentationOf(requirement: Requirement) {
  if (requirement === 'public' || requirement === 'guest') return [];
  if (requirement === 'user') return documentUser();
  return documentPermissions(typeof requirement === 'string' ? [requirement] : requirement.possible);
}

/**
 * What a route needs: a permission in the request's workspace, only a signed-in `user`, a `guest` on our own
 * pages, or nothing (`public`). A route that declares none is refused. Put it on a controller or on each of its
 * routes: the API's document would add the two together.
 */
export function Access(requirement: Requirement) {
  return applyDecorators(Needs(requirement), ...documentationOf(requirement));
}

/** Pausing and resuming are repair; any other change to a destination is configuration. */
export const toChangeDestination: PermissionsByBody = {
  possible: ['forms', 'deliveries'],
  neededFor(body) {
    if (typeof body !== 'object' || body === null || !('paused' in body)) return ['forms'];
    return Object.keys(body).length === 1 ? ['deliveries'] : ['forms', 'deliveries'];
  },
};

export interface Identified extends FastifyRequest {
  userId?: string;
  caller?: Caller;
}

const identified = (context: ExecutionContext) => context.switchToHttp().getRequest<Identified>();

export const CurrentCaller = createParamDecorator((_: unknown, context) => identified(context).caller);
export const UserId = createParamDecorator((_: unknown, context) => identified(context).userId);
export const WorkspaceId = createParamDecorator(
  (_: unknown, context) => identified(context).caller?.workspaceId,
);
