import type { Field } from '@waybill/domain';
import type { Component } from 'vue';

/** How the builder presents one type. It adds the inputs for the shared settings that the type's definition lists. */
export interface FieldEditor {
  name: string;
  icon: Component;
  /** The input for the field's label, where that is not a question on one line. */
  labelInput?: { label: string; rows?: number };
  /** What a new field starts with, where most forms would write the same. */
  initial?: Pick<Field, 'key' | 'label'>;
  /** The labels of inputs for `min` and `max`, which then show under "More settings". */
  bounds?: { min: string; max: string };
  /** Edits the type's own settings in place. `path` is the field's, which an input's name starts with. */
  settings?: Component<{ modelValue: Field; path: string }>;
}
