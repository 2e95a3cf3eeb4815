// How a plain post is refused: with a page for a person, or in the JSON that its script expects.
import type { ProblemDetails } from '@waybill/contracts';
import type { FormBackend, MovedPost, PlainPost } from '@waybill/domain';
import type { LiveForm } from '@waybill/submissions';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { validate as isUuid } from 'uuid';
import { FormBody } from '../http/decode-post';
import type { Redirect } from './moved-redirect';
import { movedFailure } from './moved-replies';
import { correctionPage } from './pages/correction';
import { identityRefusalPage } from './pages/identity-refusal';
import { problemPage } from './pages/messages';
import { isFromScript, preferred } from './post-sender';

declare module 'fastify' {
  interface FastifyInstance {
    /** For the refusal of a post whose form was never opened, which is written outside any controller. */
    backendOf: (formId: string) => Promise<FormBackend | null>;
  }
}

export interface PostRequest extends FastifyRequest<{
  Params: { id: string };
  Querystring: Record<string, unknown>;
}> {
  /** Set once the post has been read, so that a refusal can hand its answers back. */
  understood?: { form: LiveForm; post: PlainPost & Partial<MovedPost>; redirect?: Redirect };
}

export async function refusalForScript(
  problem: ProblemDetails,
  request: FastifyRequest,
  { server }: FastifyReply,
): Promise<object | undefined> {
  if (!isFromScript(request)) return undefined;
  const { understood, params, headers } = request as PostRequest;
  // A failing database is not asked again.
  const canAsk = problem.status < 500 && isUuid(params.id);
  const backend = understood
    ? understood.form.movedFrom
    : ((canAsk ? await server.backendOf(params.id.toLowerCase()).catch(() => null) : null) ??
      (headers['formspree-client'] ? 'formspree' : null));
  const refused = { definition: understood?.form.definition, names: understood?.post.names };
  return backend ? movedFailure(backend, problem, refused) : undefined;
}

export function refusalPage(
  problem: ProblemDetails,
  request: FastifyRequest,
  reply: FastifyReply,
): string | undefined {
  const sentJson = /json/i.test(request.headers['content-type'] ?? '');
  if ((preferred(request) ?? (sentJson ? 'json' : 'html')) === 'json') return undefined;
  const { understood, body } = request as PostRequest;
  const { identity, detail } = problem;
  if (understood && identity)
    return identityRefusalPage(reply, understood.form.definition, understood.post, { identity, detail });
  const correction =
    understood &&
    body instanceof FormBody &&
    correctionPage(reply, understood.form, understood.post, problem, understood.redirect?.carried);
  return correction || problemPage(problem, request, reply);
}
