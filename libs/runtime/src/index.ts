export { Clock, type Cancel } from './clock';
export { MemoryBudget } from './memory-budget';
export { giveWayIfDue, ownTurn } from './own-turn';
export { Share, type MemoryNeed, type Release } from './share';
