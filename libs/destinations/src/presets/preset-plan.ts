import { PRESETS, type JsonValue, type Preset, type PresetInputs, type PresetName } from '@waybill/contracts';
import type { RequestPlan } from '../request/plan';
import { literal } from '../templates/render';
import { chatSlots } from './chat-message';
import { withinColumns } from './columns';
import { judge, textAt } from './replies';
import { filledJson, filledText, filledTexts, lineSlots, type Slots } from './slots';
import type { Target } from './target';
import { TARGETS } from './targets';

/** Slots whose values are templates, as the strings of a plan's body are. */
function bodySlots(preset: Preset, { chat, columns }: Target, inputs: PresetInputs, lines: Slots): Slots {
  const slots: Slots = Object.fromEntries(
    Object.entries(lines).map(([name, line]) => [name, typeof line === 'string' ? literal(line) : line]),
  );
  const keyColumn = columns?.keyInput && lines[columns.keyInput];
  for (const { type, name } of preset.inputs) {
    const given = inputs[name];
    if (type === 'message' && chat)
      Object.assign(slots, chatSlots(chat, typeof given === 'string' ? given : ''));
    if (type === 'mapping' && typeof given === 'object')
      slots[name] = {
        ...given,
        ...(typeof keyColumn === 'string' && { [keyColumn]: '{{ submission.id }}' }),
      };
  }
  return slots;
}

function fits(size: NonNullable<Target['size']>, body: JsonValue): boolean {
  if ('bytes' in size) return Buffer.byteLength(JSON.stringify(body), size.encoding) <= size.bytes;
  return (textAt(body, size.path) ?? '').length <= size.characters;
}

/** Expands a preset and its inputs. `otherOrigin` is the operator's, in place of the target's own. */
export function presetPlan(name: PresetName, inputs: PresetInputs, otherOrigin?: string): RequestPlan {
  const preset = PRESETS[name];
  const target = TARGETS[name];
  const { size, columns, rate, replies } = target;
  const lines = lineSlots(preset, inputs);
  const fill = (text: string) => filledText(text, lines);
  const query = filledTexts(target.query, lines).join('&');
  const secretHeaders = Object.entries(target.secretHeaders ?? {});

  return {
    method: target.method,
    url: (otherOrigin ?? fill(target.origin ?? '')) + fill(target.path) + (query && `?${query}`),
    atConnection: target.origin === null || undefined,
    hasTrustedHost: otherOrigin !== undefined || undefined,
    headers: Object.fromEntries(secretHeaders.map(([header, value]) => [header, fill(value)])),
    openHeaders: target.headers,
    format: 'json',
    body: filledJson(target.body, bodySlots(preset, target, inputs, lines)) ?? null,
    escape: target.escape,
    omitUnanswered: columns !== undefined,
    secrets: filledTexts(target.secrets, lines),
    description: { label: preset.title, detail: filledTexts(target.detail, lines).join(', ') || null },
    targets: [[name, ...filledTexts(target.place, lines)].join(' ')],
    rate: rate && {
      requests: rate.requests,
      perSeconds: rate.perSeconds,
      target: `${name} ${fill(rate.per)}`,
    },
    fits: size && ((body) => fits(size, body)),
    finish: columns && ((body) => withinColumns(columns, body)),
    classify: (response, json) => judge(preset, replies, response, json, Date.now()),
  };
}
