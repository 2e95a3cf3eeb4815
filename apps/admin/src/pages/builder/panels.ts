import { languageName, type FormDefinition } from '@waybill/domain';
import { fieldName } from '../../conditions/words';
import LanguagesPanel from './languages/LanguagesPanel.vue';
import DesignPanel from './look/DesignPanel.vue';
import WordingPanel from './look/WordingPanel.vue';
import OutcomesPanel from './outcomes/OutcomesPanel.vue';
import QuestionsPanel from './questions/QuestionsPanel.vue';

const QUESTIONS = {
  name: '',
  label: 'Questions',
  component: QuestionsPanel,
  edits: ['steps', 'title', 'description'],
};

/** `name` is the `panel` in the URL; `edits` are members of the definition. */
export const PANELS = [
  QUESTIONS,
  { name: 'outcomes', label: 'Outcomes', component: OutcomesPanel, edits: ['outcomes', 'ending'] },
  { name: 'design', label: 'Design', component: DesignPanel, edits: ['theme'] },
  { name: 'wording', label: 'Wording', component: WordingPanel, edits: ['wording', 'language', 'direction'] },
  { name: 'languages', label: 'Languages', component: LanguagesPanel, edits: ['translations'] },
];

export function panelNamed(name: string) {
  return PANELS.find((panel) => panel.name === name) ?? QUESTIONS;
}

/** Where the setting at a dotted path is edited: the panel, the item to open there, and a name for it. */
export function locate(definition: FormDefinition, path: string) {
  const [part = '', index, , position] = path.split('.');
  const panel = PANELS.find(({ edits }) => edits.includes(part)) ?? QUESTIONS;
  const item = /^(?:steps\.\d+(?:\.fields\.\d+)?|outcomes\.\d+)/.exec(path)?.[0] ?? '';
  const field = item.includes('fields') && definition.steps[Number(index)]?.fields[Number(position)];
  const outcome = part === 'outcomes' && definition.outcomes?.[Number(index)];
  const name = field ? fieldName(field) : outcome ? outcome.name : item && `Step ${Number(index) + 1}`;
  const language = part === 'translations' ? index : undefined;
  return {
    panel: panel.name,
    item,
    language,
    name: name || (language ? languageName(language, 'en') : panel.label),
  };
}
