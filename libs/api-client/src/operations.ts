import type { Client, ClientPathsWithMethod } from 'openapi-fetch';
import type { components, paths } from './schema';

export type Schemas = components['schemas'];
export type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';
export type PathFor<M extends Method> = ClientPathsWithMethod<Client<paths>, M> & keyof paths;

type Operation<M extends Method, Path extends keyof paths> = NonNullable<paths[Path][M]>;
type JsonOf<Message> = Message extends { content: { 'application/json': infer Json } } ? Json : undefined;
type Successful<Responses> = Responses[keyof Responses & (200 | 201 | 202 | 204)];

/** What an operation answers when it succeeds. */
export type Reply<M extends Method, Path extends PathFor<M>> = JsonOf<
  Successful<Operation<M, Path>['responses']>
>;
export type RequestBody<M extends Method, Path extends PathFor<M>> = JsonOf<
  Operation<M, Path>['requestBody']
>;
export type RequestQuery<M extends Method, Path extends PathFor<M>> = NonNullable<
  Operation<M, Path>['parameters']['query']
>;

/** An `ArrayBuffer` is JSON that has been read from a file, and is sent as it is. */
type BodyOption<Body> = undefined extends Body ? { body?: Body } : { body: Body | ArrayBuffer };

export type RequestOptions<M extends Method, Path extends PathFor<M>> = Pick<
  Operation<M, Path>['parameters'],
  'path' | 'query'
> &
  (Operation<M, Path>['requestBody'] extends {
    content: { 'text/csv': unknown } | { 'application/octet-stream': unknown };
  }
    ? { body: Blob }
    : BodyOption<RequestBody<M, Path>>);

type KeyOfAny<Union> = Union extends unknown ? keyof Union : never;

/**
 * Refuses a parameter or a member of the body that the document does not name. TypeScript and openapi-fetch both let
 * one pass, so renaming an optional one would otherwise break its callers without a word.
 */
type OnlyKnown<Given, Known> = {
  [Part in keyof Given]: Part extends keyof Known
    ? Record<Exclude<KeyOfAny<Given[Part]>, KeyOfAny<Known[Part]>>, never> | undefined
    : never;
};

/** What follows the path in a call. It may be left out when the operation requires nothing. */
export type Arguments<Given, Known> = object extends Known
  ? [options?: Given & NoInfer<OnlyKnown<Given, Known>>]
  : [options: Given & NoInfer<OnlyKnown<Given, Known>>];
