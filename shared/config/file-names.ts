export const WORKSPACE_FILE = 'llm-dialect.config.json';

/** In `*.llm.json` and its like, everything is meant to be a config. */
export const isOwnFile = (filename: string): boolean => /\.llm\.(?:jsonc?|ya?ml)$/i.test(filename);
export const isWorkspaceFile = (filename: string): boolean => filename.split(/[\\/]/).at(-1) === WORKSPACE_FILE;
