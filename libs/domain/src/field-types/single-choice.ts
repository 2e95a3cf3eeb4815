import { choiceCore, choiceDetails } from './shared/choice';

export const core = choiceCore;

export const details = choiceDetails('radios');
