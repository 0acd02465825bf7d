// The half of the facade for what happens before the call.
export { isDay } from '../catalog/lifecycle';
export { oldCatalogNote } from '../catalog/wording';
export { isWorkspaceFile, WORKSPACE_FILE } from '../config/file-names';
export { NO_WORKSPACE, type WorkspaceLookup, type WorkspaceResolver } from '../config/resolver';
export { mightContainCalls } from '../extract/prefilter';
export { UnsupportedOptionError } from '../lint/build-request';
export type { FileFinding } from '../lint/engine/file-finding';
export { RULE_DOCS } from '../lint/rules';
export { SYNTAX_ERROR } from '../lint/rules/syntax-error';
export { createWorkspaceResolver } from '../lint/workspace-options';
export { LANGUAGE_NAMES, languageOf } from '../syntax/file-types';
export type { ConversionTarget } from './convert/targets';
export { declareModel } from './declare-model';
export { lintSelection } from './lint-selection';
export { LintedDocument } from './linted-document';
export * from './lsp-extensions';
export { type ModelRow, modelRows } from './model-rows';
export { searchRows } from './model-search';
