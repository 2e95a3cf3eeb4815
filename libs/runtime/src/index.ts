export { Clock, type Cancel } from './clock';
export { MemoryBudget } from './memory-budget';
export { giveWayIfDue, ownTurn } from './own-turn';
export { Share, type Need, type Release } from './share';
