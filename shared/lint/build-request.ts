import type { Finding } from '../base/finding';
import { quote } from '../base/format';
import { defineMessages, render } from '../base/message';
import type { CallSite } from '../calls/call-site';
import { objectFrom } from '../calls/codec';
import { ResolvedCall } from '../calls/resolved-call';
import { EXTRA_KEY, THINKING_SETTINGS } from '../calls/settings';
import { configFieldsOf, presetsOf, writesFor } from '../calls/wire-fields';
import type { ResolvedWorkspace } from '../config/workspace';
import type { Effort } from '../protocols/capabilities';
import type { AdapterId } from '../protocols/registry';
import type { Lines } from '../syntax/lines';
import { isRecord, type JsonValue } from '../syntax/tree';
import { check } from './engine/check';
import { findingOf } from './engine/file-finding';
import { lintCalls } from './engine/lint-file';
import type { Problem } from './engine/rule';
import { isWarningOrError } from './engine/severity';

const messages = defineMessages('build-request', {
  noModel: 'The config has no `model`.',
  cannotCopy: 'The extra field {key} contains a tag, a template or a number that cannot be copied exactly.',
  placeholder: '`{key}` is a placeholder, so the config cannot be mapped to a request. Replace it with a value.',
  unknownModel: 'Unknown model {model}. Its thinking options cannot be mapped to a request.',
});

export interface ProviderConfig {
  adapter?: AdapterId;
  dialect?: string;
  model: string;
  thinking?: {
    mode?: 'default' | 'enabled' | 'disabled' | null;
    effort?: 'default' | Effort | null;
    budget_tokens?: number | null;
    preserve_history?: 'default' | 'none' | 'all' | null;
    expose_summary?: boolean | null;
  } | null;
  dialect_options?: Record<string, unknown> | null;
  extra_fields?: Record<string, unknown> | null;
  strict?: boolean | null;
  temperature?: number | null;
  top_p?: number | null;
  presence_penalty?: number | null;
  frequency_penalty?: number | null;
  max_tokens?: number | null;
  stream?: boolean | null;
  tool_choice?: 'auto' | 'none' | 'required' | object | null;
  base_url?: string | null;
  /** Any other key is the application's own, and is not sent. A wire field or a near miss gets a warning. */
  [key: string]: unknown;
}

export interface BuiltRequest {
  /** The wire fields, without the messages. */
  body: Record<string, unknown>;
  findings: Finding[];
}

/** The config asks for something that cannot be sent as it was meant. */
export class UnsupportedOptionError extends Error {
  override readonly name = 'UnsupportedOptionError';

  constructor(readonly findings: Finding[]) {
    super(
      findings
        .filter(isWarningOrError)
        .map(({ message }) => message)
        .join('\n'),
    );
  }
}

function merged(base: JsonValue | undefined, extra: JsonValue): JsonValue {
  if (!isRecord(base) || !isRecord(extra)) return extra;
  const own = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(extra)) own.set(key, merged(own.get(key), value));
  return Object.fromEntries(own);
}

/** The wire fields for a provider config that has no error. */
export function bodyOf(call: ResolvedCall): Record<string, JsonValue> {
  const { site, protocol } = call;
  const model = protocol.isAddressed ? [] : [{ path: ['model'], value: site.model?.at?.text ?? '' }];
  const writes = [...model, ...configFieldsOf(call).flatMap((field) => writesFor(call, field)), ...presetsOf(call)];
  const body = objectFrom(writes) ?? {};
  const extra = (site.root.get(EXTRA_KEY)?.members ?? []).filter(({ scalar }) => scalar !== null);
  return merged(body, Object.fromEntries(extra.map((at) => [at.key, at.plain ?? null]))) as Record<string, JsonValue>;
}

/** Why a config that lints without an error still cannot be mapped. */
function blockerIn(call: ResolvedCall): Pick<Problem, 'at' | 'message'> | undefined {
  const { site, target } = call;
  if (!site.model?.at) return { at: site.root, message: [messages.noModel()] };
  const uncopied = site.root.get(EXTRA_KEY)?.members.find(({ plain }) => plain === undefined);
  if (uncopied)
    return {
      at: uncopied,
      message: [messages.cannotCopy({ key: quote(uncopied.key) })],
    };
  const names = [site.adapter, site.dialect, site.url].flatMap((name) => name?.at ?? []);
  const fields = configFieldsOf(call);
  const thinking = fields.find(({ binding }) => THINKING_SETTINGS.includes(binding.setting));
  const isUnmapped = thinking && !call.isMappable;
  const placeholder =
    (target.isResolved ? undefined : names.find(({ isUnknown }) => isUnknown)) ??
    (isUnmapped && site.model.at.isUnknown ? site.model.at : undefined) ??
    fields.find(({ at }) => at.isUnknown)?.at;
  if (placeholder)
    return {
      at: placeholder,
      message: [messages.placeholder({ key: placeholder.key })],
    };
  return isUnmapped
    ? { at: site.model.at, message: [messages.unknownModel({ model: quote(site.model.at.plain) })] }
    : undefined;
}

/** Maps one config of a file. An error still stops it when the workspace file has lowered its severity. */
export function build(
  site: CallSite,
  lines: Lines,
  workspace: ResolvedWorkspace,
): { body: Record<string, JsonValue>; findings: Finding[]; call: ResolvedCall } {
  const findings = lintCalls([site], lines, workspace).map((finding) => findingOf(finding, lines));
  const call = new ResolvedCall(site, workspace.matrix);
  if (findings.some(({ severity }) => severity === 'error')) throw new UnsupportedOptionError(findings);
  const blocker = check(call).find(({ severity }) => severity === 'error') ?? blockerIn(call);
  if (!blocker) return { body: bodyOf(call), findings, call };
  const { at, message } = blocker;
  const isReported = findings.some((finding) => isWarningOrError(finding) && finding.pointer === at.pointer);
  const own: Finding = {
    code: 'invalid-value',
    severity: 'error',
    message: render(...message),
    range: lines.rangeOf(at.span),
    pointer: at.pointer,
  };
  throw new UnsupportedOptionError(isReported ? findings : [...findings, own]);
}
