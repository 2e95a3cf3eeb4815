export * from './first-inputs';
export * from './preset';
export * from './presets';
export * from './read-inputs';
