// A workspace file names rules, so it can only be validated where the rules are known.

import { quote } from '../base/format';
import { defineMessages, render } from '../base/message';
import { isDay } from '../catalog/lifecycle';
import type { Dialect } from '../catalog/types';
import { parseWorkspaceFile } from '../config/parse';
import { type FileSystem, WorkspaceResolver } from '../config/resolver';
import { defaultWorkspace, ResolvedWorkspace, type WorkspaceConfig } from '../config/workspace';
import { RULE_CODES } from './rules';

const messages = defineMessages('workspace-option', {
  invalid: 'The workspace option is invalid at {pointer}:',
  invalidDay: 'The option `today` must be a date such as "2027-01-31", not {today}.',
});

export interface MatrixOptions {
  /** The content of an `llm-dialect.config.json`. It is read once for each object, and throws if it is invalid. */
  workspace?: WorkspaceConfig;
  /** Vendors of your own. One with a built-in id replaces the built-in one. */
  dialects?: readonly Dialect[];
  /** The day that decides which models are retired, as YYYY-MM-DD. By default, the clock's in UTC. */
  today?: string;
}

const resolved = new WeakMap<object, { dialects?: readonly Dialect[]; workspace: ResolvedWorkspace }>();

export function resolveWorkspace(options: MatrixOptions): ResolvedWorkspace {
  const { today } = options;
  if (today !== undefined && !isDay(today)) throw new TypeError(render(messages.invalidDay({ today: quote(today) })));
  return workspaceFor(options).on(today);
}

function workspaceFor({ workspace: config, dialects }: MatrixOptions): ResolvedWorkspace {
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
