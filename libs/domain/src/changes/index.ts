export { CHANGE_KINDS, changeText, type DefinitionChange } from './change';
export { fieldName, operatorWords, takesValue } from './condition-words';
export { definitionChanges, MOST_CHANGES, pacedChanges } from './definition-changes';
