import type { Role, Scope } from '@waybill/contracts';

interface Choice<Value> {
  value: Value;
  label: string;
  hint: string;
}

export const ROLE_CHOICES: { [Name in Role]: Choice<Name> } = {
  viewer: { value: 'viewer', label: 'Viewer', hint: 'Reads forms, responses and Activity.' },
  manager: { value: 'manager', label: 'Manager', hint: 'Also edits forms and destinations, and repairs.' },
  owner: { value: 'owner', label: 'Owner', hint: 'Also manages members and the workspace.' },
};

export const EXPORT_CHOICE = {
  label: 'Can export responses',
  hint: "As CSV, Excel or ZIP, and a person's data.",
};

export const exportWords = (canExport: boolean) => (canExport ? 'Allowed' : 'Not allowed');

export const SCOPE_CHOICES: { [Name in Scope]: Choice<Name> } = {
  read: { value: 'read', label: 'Read', hint: 'Forms, responses and Activity.' },
  forms: {
    value: 'forms',
    label: 'Forms',
    hint: 'Change forms, destinations and connections; delete responses.',
  },
  deliveries: {
    value: 'deliveries',
    label: 'Deliveries',
    hint: 'Retry, re-send, dismiss, pause and resume.',
  },
};
