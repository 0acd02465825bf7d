import type { Finding } from '../base/finding';
import type { Dialect } from '../catalog/types';
import { parseWorkspaceFile } from '../config/parse';
import { defaultWorkspace, ResolvedWorkspace, type WorkspaceConfig } from '../config/workspace';
import type { FileOptions } from '../extract/file';
import { configCallSite } from '../extract/provider-config';
import { parseJsonTree } from '../syntax/languages/json';
import { applyEdits, Lines } from '../syntax/lines';
import { rootsOf } from '../syntax/node-path';
import { type BuiltRequest, build, type ProviderConfig } from './build-request';
import { findingOf } from './engine/file-finding';
import { lintFile } from './engine/lint-file';
import { fixSafely } from './fixes/fix-all';

export type { ModelEntry, WorkspaceConfig } from '../config/workspace';
export { type BuiltRequest, type ProviderConfig, UnsupportedOptionError } from './build-request';

export interface MatrixOptions {
  /** The content of an `llm-dialect.config.json`. It is read once for each object, and throws if it has a mistake. */
  workspace?: WorkspaceConfig;
  /** Vendors of your own. One with a built-in id replaces that. */
  dialects?: readonly Dialect[];
}

export interface LintOptions extends FileOptions, MatrixOptions {}

const compiled = new WeakMap<object, { dialects?: readonly Dialect[]; workspace: ResolvedWorkspace }>();

export function resolveWorkspace({ workspace: config, dialects }: MatrixOptions): ResolvedWorkspace {
  const key = config ?? dialects;
  if (!key) return defaultWorkspace();
  const known = compiled.get(key);
  if (known && known.dialects === dialects) return known.workspace;
  const [mistake] = config ? parseWorkspaceFile(JSON.stringify(config)).errors : [];
  if (mistake)
    throw new TypeError(`The workspace option has a mistake at ${mistake.pointer || '/'}: ${mistake.message}`);
  const workspace = new ResolvedWorkspace(config, dialects);
  compiled.set(key, { dialects, workspace });
  return workspace;
}

/** Checks the provider configs, requests and SDK calls in a file. An unrelated file gives nothing. */
export function lint(text: string, options: LintOptions): Finding[] {
  const workspace = resolveWorkspace(options);
  const lines = new Lines(text);
  return workspace.ignores(options.filename)
    ? []
    : lintFile(lines, options, workspace).map((each) => findingOf(each, lines));
}

/** The text with every safe fix made. */
export function fixAll(text: string, options: LintOptions): string {
  const workspace = resolveWorkspace(options);
  return workspace.ignores(options.filename) ? text : applyEdits(text, fixSafely(text, options, workspace));
}

/** Maps a provider config to the vendor's fields. Ranges point into the config as JSON, indented by two spaces. */
export function buildRequest(config: ProviderConfig, options: MatrixOptions = {}): BuiltRequest {
  const lines = new Lines(JSON.stringify(config, null, 2) ?? '');
  const [root] = rootsOf(parseJsonTree(lines.text));
  if (root?.node.kind !== 'object') throw new TypeError('buildRequest takes a provider config, which is an object.');
  const { body, findings } = build(configCallSite(root), lines, resolveWorkspace(options));
  return { body, findings };
}
