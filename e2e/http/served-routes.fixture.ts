import { subscribe } from 'node:diagnostics_channel';

const routesOf = new Map();

// Fastify announces each server in this process on that channel, before it has routes.
subscribe('fastify.initialization', ({ fastify }) => {
  const routes = [];
  fastify.addHook('onRoute', ({ method, url }) =>
    routes.push(...[method].flat().map((one) => `${one} ${url}`)),
  );
  fastify.server.on('listening', () => routesOf.set(String(fastify.server.address().port), routes));
});

/** What a hosted instance's API serves, as lines such as `route: GET /healthz`. */
export const servedRoutes = (instance) =>
  routesOf
    .get(instance.env.PORT)
    .map((route) => `route: ${route}`)
    .join('\n');
