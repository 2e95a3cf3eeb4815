import { Injectable } from '@nestjs/common';
import {
  MASK,
  PRESET_NAMES,
  presetRequestConfigSchema,
  PRESETS,
  readPresetInputs,
  Refusal,
  type Preset,
  type PresetInputs,
  type PresetName,
} from '@waybill/contracts';
import type { Trigger } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { z } from 'zod';
import type { ConfigChange } from '../kind';
import { parseConfig } from '../parse-config';
import type { RequestPlan, RequestSource } from '../request/plan';
import { fieldsUsedBy, templateProblems } from '../templates/check';
import { leavesNoRoom } from './message-room';
import { presetPlan } from './preset-plan';

export interface StoredPreset {
  preset: PresetName;
  inputs: PresetInputs;
  triggerOn: Exclude<Trigger, 'abandoned'>[];
}

const configSchema = presetRequestConfigSchema.extend({
  preset: z.enum(PRESET_NAMES, `Choose one of ${PRESET_NAMES.join(', ')}.`),
  inputs: z.record(z.string(), z.unknown(), 'Give the inputs as an object.').default({}),
});

const templateInputs = ({ inputs }: Preset) =>
  inputs.filter(({ type }) => type === 'message' || type === 'mapping');

function connectionProblem(
  { title, needsConnection }: Preset,
  connectionId: string | null,
): string | undefined {
  if (needsConnection) return connectionId ? undefined : `Choose the connection that signs in to ${title}.`;
  return connectionId ? `${title} takes no connection.` : undefined;
}

/** A request that is described by a preset's name and inputs. */
@Injectable()
export class PresetSource implements RequestSource<StoredPreset> {
  constructor(private readonly settings: Settings) {}

  configure({ given, stored, definition, connectionId }: ConfigChange<StoredPreset>): StoredPreset {
    const typed = parseConfig(configSchema, {
      preset: stored?.preset,
      triggerOn: stored?.triggerOn,
      ...given,
    });
    const preset = PRESETS[typed.preset];
    // Another preset's secrets were entrusted to another host.
    const kept = stored?.preset === typed.preset ? stored.inputs : {};
    const { inputs, problems } = readPresetInputs(preset, typed.inputs, kept);

    for (const { name } of templateInputs(preset)) {
      const check = {
        field: `config.inputs.${name}`,
        definition,
        alsoKnown: fieldsUsedBy(kept[name] ?? null),
      };
      problems.push(...templateProblems(inputs[name] ?? null, check));
    }
    const message = connectionProblem(preset, connectionId);
    if (message) problems.push({ field: 'connectionId', message });
    if (problems.length > 0) throw Refusal.invalid(problems);

    const config = { ...typed, inputs };
    if (inputs.message && leavesNoRoom(this.plan(config), definition, this.settings.publicUrl))
      throw Refusal.invalidField(
        'config.inputs.message',
        `With its heading and link, this is longer than ${preset.title} takes. Shorten it.`,
      );
    return config;
  }

  present(config: StoredPreset): StoredPreset {
    const secrets = PRESETS[config.preset].inputs.filter(({ type }) => type === 'secret');
    return {
      ...config,
      inputs: { ...config.inputs, ...Object.fromEntries(secrets.map(({ name }) => [name, MASK])) },
    };
  }

  plan({ preset, inputs }: StoredPreset): RequestPlan {
    return presetPlan(preset, inputs, this.settings.presetOrigins[preset]);
  }
}
