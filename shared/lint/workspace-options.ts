// A workspace file names rules, so it can only be validated where the rules are known.
import { defineMessages, render } from '../base/message';
import type { Dialect } from '../catalog/types';
import { parseWorkspaceFile } from '../config/parse';
import { type FileSystem, WorkspaceResolver } from '../config/resolver';
import { defaultWorkspace, ResolvedWorkspace, type WorkspaceConfig } from '../config/workspace';
import { RULE_CODES } from './rules';

const messages = defineMessages('workspace-option', {
  invalid: 'The workspace option is invalid at {pointer}:',
});

export interface MatrixOptions {
  /** The content of an `llm-dialect.config.json`. It is read once for each object, and throws if it is invalid. */
  workspace?: WorkspaceConfig;
  /** Vendors of your own. One with a built-in id replaces the built-in one. */
  dialects?: readonly Dialect[];
}

const resolved = new WeakMap<object, { dialects?: readonly Dialect[]; workspace: ResolvedWorkspace }>();

export function resolveWorkspace({ workspace: config, dialects }: MatrixOptions): ResolvedWorkspace {
  const key = config ?? dialects;
  if (!key) return defaultWorkspace();
  const known = resolved.get(key);
  if (known && known.dialects === dialects) return known.workspace;
  const [error] = config ? parseWorkspaceFile(JSON.stringify(config), RULE_CODES).errors : [];
  if (error) throw new TypeError(render(messages.invalid({ pointer: error.pointer || '/' }), ...error.message));
  const workspace = new ResolvedWorkspace(config, dialects);
  resolved.set(key, { dialects, workspace });
  return workspace;
}

export const createWorkspaceResolver = (files: FileSystem): WorkspaceResolver =>
  new WorkspaceResolver(files, RULE_CODES);
