import { SquareChevronDown } from '@lucide/vue';
import type { FieldEditor } from './field-editor';

export const dropdown: FieldEditor = { name: 'Dropdown', icon: SquareChevronDown };
