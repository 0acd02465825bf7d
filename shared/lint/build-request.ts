import type { Finding } from '../base/finding';
import { quote } from '../base/format';
import type { Subject } from '../calls/call-site';
import { objectFrom } from '../calls/codec';
import { Intent } from '../calls/resolved-call';
import { EXTRA_KEY, THINKING_SETTINGS } from '../calls/settings';
import { presetsOf, wishesOf, writesFor } from '../calls/wire-fields';
import type { Workspace } from '../config/resolved-config';
import type { Effort } from '../protocols/capabilities';
import type { AdapterId } from '../protocols/ids';
import type { Lines } from '../syntax/lines';
import type { Place } from '../syntax/node-path';
import { isRecord, type Plain } from '../syntax/tree';
import { check, isLoud } from './engine/check';
import { findingOf } from './engine/file-finding';
import { draftsFor, settled } from './engine/lint-file';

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
  /** Any other key is the application's own. */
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
        .filter(isLoud)
        .map(({ message }) => message)
        .join('\n'),
    );
  }
}

function merged(base: Plain | undefined, extra: Plain): Plain {
  if (!isRecord(base) || !isRecord(extra)) return extra;
  const own = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(extra)) own.set(key, merged(own.get(key), value));
  return Object.fromEntries(own);
}

/** The wire fields for a provider config that has no error. */
function bodyOf(intent: Intent): Record<string, Plain> {
  const { subject, protocol } = intent;
  const model = protocol.isAddressed ? [] : [{ path: ['model'], value: subject.model?.at?.text ?? '' }];
  const writes = [...model, ...wishesOf(intent).flatMap((wish) => writesFor(intent, wish)), ...presetsOf(intent)];
  const body = objectFrom(writes) ?? {};
  const extra = (subject.root.get(EXTRA_KEY)?.members ?? []).filter(
    ({ scalar, key }) => scalar !== null && key !== '<<',
  );
  return merged(body, Object.fromEntries(extra.map((at) => [at.key, at.plain ?? null]))) as Record<string, Plain>;
}

/** Why a config that lints without an error still cannot be mapped. */
function obstacleIn(intent: Intent): { at: Place; message: string } | undefined {
  const { subject, target } = intent;
  if (!subject.model?.at) return { at: subject.root, message: 'The config has no model.' };
  const uncopied = subject.root.get(EXTRA_KEY)?.members.find(({ plain, key }) => plain === undefined && key !== '<<');
  if (uncopied)
    return {
      at: uncopied,
      message: `${quote(uncopied.key)} holds a tag, a template or a number that cannot be copied exactly.`,
    };
  const names = [subject.adapter, subject.dialect, subject.url].flatMap((name) => name?.at ?? []);
  const wishes = wishesOf(intent);
  const thinking = wishes.find(({ binding }) => THINKING_SETTINGS.includes(binding.setting));
  const isUnmapped = thinking && !intent.isMappable;
  const placeholder =
    (target.isResolved ? undefined : names.find(({ isUnknown }) => isUnknown)) ??
    (isUnmapped && subject.model.at.isUnknown ? subject.model.at : undefined) ??
    wishes.find(({ at }) => at.isUnknown)?.at;
  if (placeholder)
    return {
      at: placeholder,
      message: `${placeholder.key} is a placeholder, so the config cannot be mapped. Fill it in first.`,
    };
  return isUnmapped
    ? { at: subject.model.at, message: `${intent.name} is not listed, so its thinking options cannot be mapped.` }
    : undefined;
}

/** Maps one config of a file. Severities that the user has lowered do not make an unmappable option mappable. */
export function build(
  subject: Subject,
  lines: Lines,
  workspace: Workspace,
): { body: Record<string, Plain>; findings: Finding[]; intent: Intent } {
  const findings = settled(draftsFor([subject], workspace), lines, workspace).map((diagnosis) =>
    findingOf(diagnosis, lines),
  );
  const intent = new Intent(subject, workspace.matrix);
  if (findings.some(({ severity }) => severity === 'error')) throw new UnsupportedOptionError(findings);
  const obstacle = check(intent).find(({ severity }) => severity === 'error') ?? obstacleIn(intent);
  if (!obstacle) return { body: bodyOf(intent), findings, intent };
  const { at, message } = obstacle;
  const isReported = findings.some((finding) => isLoud(finding) && finding.pointer === at.pointer);
  const own: Finding = {
    code: 'invalid-value',
    severity: 'error',
    message,
    range: lines.rangeOf(at.span),
    pointer: at.pointer,
  };
  throw new UnsupportedOptionError(isReported ? findings : [...findings, own]);
}
