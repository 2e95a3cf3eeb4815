import { Injectable, type OnModuleInit, type Type } from '@nestjs/common';
import { METHOD_METADATA } from '@nestjs/common/constants';
import { DiscoveryService, MetadataScanner, Reflector } from '@nestjs/core';
import { Needs } from '../access/access';
import { Recorded } from '../access/records';

/** Keeps the server from starting while a route does not say who may call it and what it records. */
@Injectable()
export class RouteDeclarations implements OnModuleInit {
  constructor(
    private readonly discovery: DiscoveryService,
    private readonly scanner: MetadataScanner,
    private readonly reflector: Reflector,
  ) {}

  onModuleInit(): void {
    const silent = this.discovery
      .getControllers()
      .flatMap(({ metatype }) => this.silentRoutesOf(metatype as Type));
    if (silent.length > 0) throw new Error(`${silent.join(', ')} must declare @Access and @Records.`);
  }

  private silentRoutesOf(controller: Type): string[] {
    const methods = controller.prototype as Record<string, Type>;
    return this.scanner.getAllMethodNames(methods).flatMap((name) => {
      const handler = methods[name];
      if (!handler || !Reflect.hasMetadata(METHOD_METADATA, handler)) return [];
      const access = this.reflector.getAllAndOverride(Needs, [handler, controller]);
      const declares = access === 'public' || (access && this.reflector.get(Recorded, handler));
      return declares ? [] : `${controller.name}.${name}`;
    });
  }
}
