import { slugSchema } from '@waybill/contracts';
import type { Slugs } from '@waybill/forms';
import type { FastifyInstance, onRequestHookHandler } from 'fastify';
import { NIL, validate as isUuid } from 'uuid';

const PUBLIC_FORM_ROUTE = /^\/(?:f|public\/v1\/forms)\/:id(?:\/|$)/;

/** Replaces a slug in a public address with its form's id, so that all which follows, refusals too, knows only ids. */
export function resolveSlugs(server: FastifyInstance, slugs: Slugs): void {
  const resolve: onRequestHookHandler = (request, _reply, done) => {
    const params = request.params as { id: string };
    const slug = isUuid(params.id) ? undefined : slugSchema.safeParse(params.id).data;
    if (!slug) return done();
    slugs.formIdOf(slug).then((id) => {
      // No form has the nil id, so an unknown slug is answered exactly as an unknown id is.
      params.id = id ?? NIL;
      done();
    }, done);
  };
  server.addHook('onRoute', (route) => {
    if (PUBLIC_FORM_ROUTE.test(route.url)) route.onRequest = [route.onRequest ?? [], resolve].flat();
  });
}
