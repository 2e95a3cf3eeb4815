import type { RequestBody } from '@waybill/api-client';
import type { ChoiceOption, Field, FormDefinition, Step } from '@waybill/domain';
import type { KeyOf } from './form-types';

type DeepReadonly<Value> = unknown extends Value
  ? Value
  : { readonly [Key in keyof Value]: DeepReadonly<Value[Key]> };

type Named<Destination> = Destination extends unknown
  ? Omit<Destination, 'name' | 'connectionId'> & {
      /** Push finds the destination by it. */
      name: string;
      /** The name of the connection that it sends through. */
      connection?: string;
    }
  : never;

export type DestinationSource = Named<RequestBody<'post', '/api/v1/forms/{id}/destinations'>>;

/** An option may be a text, which is then both its value and its label. */
export type FieldSource = Omit<Field, 'options'> & { options?: (string | ChoiceOption)[] };

type Settings = Omit<RequestBody<'patch', '/api/v1/forms/{id}'>, 'name' | 'slug'>;

export type FormSource = DeepReadonly<
  Settings & {
    slug: string;
    name: string;
    definition: Omit<FormDefinition, 'steps'> & {
      steps: (Omit<Step, 'fields'> & { fields: FieldSource[] })[];
    };
    destinations?: DestinationSource[];
    /** These two may be left out. A pulled file has them. */
    format?: 'waybill-form';
    formatVersion?: 1;
    /** What `waybill pull` writes, so that a push may replace the edits that it has seen. */
    pulled?: string;
  }
>;

type NamesIn<Known> = Known extends object ? keyof Known : never;
type MemberOf<Known, Name> = Known extends object ? Known[Name & keyof Known] : never;
/** A destination has only the settings of its own kind. */
type OfKind<Known, Given> = Given extends { kind: infer Kind } ? Extract<Known, { kind: Kind }> : Known;

/** `Given`, except that a misspelt member or a condition on an unknown key fails. Inference alone lets both pass. */
type Checked<Given, Known, Key> = unknown extends Known
  ? Given
  : Given extends readonly unknown[]
    ? { [Index in keyof Given]: Checked<Given[Index], MemberOf<Known, number>, Key> }
    : Given extends object
      ? {
          [Name in keyof Given]: [Name, Given] extends ['key', { type: 'answer' }]
            ? Key
            : Name extends NamesIn<Known>
              ? Checked<Given[Name], MemberOf<OfKind<Known, Given>, Name>, Key>
              : `There is no setting named ${Name & string} here.`;
        }
      : Given;

/** Not `Form & Checked`, in which the compiler would call each mistake `never`. */
type CheckedForm<Form extends FormSource, Expected = Checked<Form, FormSource, KeyOf<Form>>> = [
  Form,
] extends [Expected]
  ? Form
  : NoInfer<Expected>;

/** Makes the file that `waybill push` takes, with a type from which `AnswersOf` infers the answers. */
export function defineForm<const Form extends FormSource>(
  form: CheckedForm<Form>,
): Form & { format: 'waybill-form'; formatVersion: 1 } {
  return { format: 'waybill-form', formatVersion: 1, ...(form as Form) };
}
