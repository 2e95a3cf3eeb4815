// What a preset asks for. What it then sends is in `libs/destinations/src/presets/targets`.

export const PRESET_NAMES = [
  'discord',
  'teams',
  'google_chat',
  'telegram',
  'airtable',
  'salesforce',
] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

interface Labelled {
  /** Its key in `config.inputs`. */
  name: string;
  label: string;
  help: string;
  placeholder?: string;
}

/** One line that is typed or pasted. Replies show a `secret` as `MASK`, and sending that back keeps it. */
export interface LineInput extends Labelled {
  type: 'text' | 'secret';
  default?: string;
  /** Applied in order, to turn what people paste into what `pattern` takes. */
  rewrites?: [RegExp, string][];
  /** Known mistakes, each with its own explanation. */
  mistakes?: { when: RegExp; message: string }[];
  /** Its named groups can be used in the request, beside the input's own name. */
  pattern: RegExp;
  /** Said when the text does not match. */
  expected: string;
  /** Whether the address that `presetFor` is given may hold this input. */
  inAddress?: true;
}

/** An optional Liquid template of several lines. Without one, the message lists every answer. */
export interface MessageInput extends Labelled {
  type: 'message';
}

/** A Liquid template for each column of the target, by the column's name. */
export interface MappingInput extends Labelled {
  type: 'mapping';
  /** What the target calls a column, in lower case. */
  column: string;
  columnPattern?: { pattern: RegExp; expected: string };
  /** The input that names the column which Waybill fills itself. */
  keyInput: string;
  /** Columns to begin with, each for the first question whose key, autofill token or type is listed. Otherwise, one for each question. */
  usual?: Record<string, string[]>;
  /** Columns that the target insists on while another input has this value. */
  required?: { input: string; is: string; columns: string[] }[];
}

export type PresetInput = LineInput | MessageInput | MappingInput;
export type PresetInputs = Record<string, string | Record<string, string>>;

export interface Preset {
  name: PresetName;
  title: string;
  group: 'chat' | 'records';
  /** One sentence on what it does. */
  summary: string;
  /** What to do at the target first. */
  steps: string[];
  /** What a test leaves behind at the target. */
  testNote: string;
  /** Addresses of this target. */
  recognises: RegExp;
  /** Said with the offer, where other receivers have such addresses too. */
  lookalikes?: string;
  /** Set when it signs in through an `oauth2` connection. */
  needsConnection?: true;
  inputs: PresetInput[];
}
