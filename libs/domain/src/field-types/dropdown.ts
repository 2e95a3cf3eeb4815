import { choiceCore, choiceDetails } from './shared/choice';

export const core = choiceCore('placeholder', 'autocomplete');

export const details = choiceDetails('select');
