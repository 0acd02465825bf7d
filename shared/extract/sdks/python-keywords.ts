import { defineMessages } from '../../base/message';
import type { DroppedOption, Layer } from '../../calls/call-site';
import { readAsOtherDialect } from '../../calls/other-dialects';
import type { Matrix, ResolvedCapabilities } from '../../catalog/matrix';
import { PROTOCOLS } from '../../protocols/registry';
import { isProtocolField } from '../../protocols/request-protocol';
import type { NodePath } from '../../syntax/node-path';
import { COMMON_EXTRA_FIELDS, REQUEST_OPTIONS, type Signature } from './python-signatures';

const messages = defineMessages('python-sdk', {
  needsExtraBody:
    'The official Python SDK has no keyword argument `{key}`, so the call raises a TypeError. Pass it in `extra_body`.',
  needsOtherField:
    'The official Python SDK has no keyword argument `{key}`, so the call raises a TypeError. Use this endpoint’s own field.',
  needsField: 'The official Python SDK has no keyword argument `{key}`, so the call raises a TypeError. Use `{field}`.',
  needsRemoval:
    'This method of the official Python SDK has no keyword argument `{key}`, so it raises a TypeError. Remove it.',
  needsBeta:
    'Only the methods under `client.beta` have the keyword argument `{key}`, so this call raises a TypeError. Call the beta method.',
  removed:
    'Since version {version}, the official Python SDK has no keyword argument `{key}`, and the call raises a TypeError. Pass it in `extra_body`, which works in every version.',
});

/** One method of a Python SDK, as a call uses it. */
export interface PythonMethod {
  signature: Signature;
  isBeta: boolean;
  /** It is `stream()`, which sets `stream` itself. */
  isStreamed: boolean;
  /** The call's `extra_body`. */
  extra: Layer;
}

export function takesKeyword({ signature, isBeta, isStreamed }: Omit<PythonMethod, 'extra'>, key: string): boolean {
  if (key === 'stream') return !isStreamed;
  return [signature.keywords, REQUEST_OPTIONS, isBeta ? signature.beta : []].some((names) => names?.includes(key));
}

type Rejection = Omit<DroppedOption, 'at' | 'outcome'>;

/** A name that no API has gives nothing, as a newer SDK may have added it. */
function rejectionOf(
  at: NodePath,
  { signature, extra }: PythonMethod,
  capabilities: ResolvedCapabilities,
  matrix: Matrix,
): Rejection | undefined {
  const { key } = at;
  if (key === 'stream') return { message: messages.needsRemoval({ key }) };
  if (signature.beta?.includes(key)) return { message: messages.needsBeta({ key }) };
  const move = { message: messages.needsExtraBody({ key }), belongsIn: extra };
  if (capabilities.ownFields?.includes(key) || capabilities.bindings.some(({ path }) => path[0] === key)) return move;
  const isUnknownHost = capabilities.dialect === matrix.generic;
  const other = readAsOtherDialect(matrix, [key], at);
  if (other) {
    const isMisnamed = !isUnknownHost || 'max_tokens' in other.requested;
    return isMisnamed ? { message: messages.needsOtherField({ key }), requested: other.requested } : move;
  }
  if (COMMON_EXTRA_FIELDS.includes(key) || isProtocolField(PROTOCOLS[capabilities.adapter].request, key)) return move;
  if (!Object.values(PROTOCOLS).some(({ request }) => isProtocolField(request, key))) return undefined;
  const field = signature.instead?.[key];
  if (field) return { message: messages.needsField({ key, field }) };
  return isUnknownHost ? move : { message: messages.needsRemoval({ key }) };
}

/** The keywords of a call that its method lacks. `isCertain` is false when the client's class was not seen. */
export function rejectedKeywords(
  keywords: NodePath,
  method: PythonMethod,
  isCertain: boolean,
  capabilities: ResolvedCapabilities,
  matrix: Matrix,
): DroppedOption[] {
  const { removed } = method.signature;
  return keywords.members.flatMap((at): DroppedOption[] => {
    const { key } = at;
    if (takesKeyword(method, key)) return [];
    if (removed?.keywords.includes(key)) {
      const message = messages.removed({ key, version: removed.version });
      return [{ at, outcome: 'possibly-refused', message, belongsIn: method.extra }];
    }
    const rejection = rejectionOf(at, method, capabilities, matrix);
    return rejection ? [{ at, outcome: isCertain ? 'refused' : 'possibly-refused', ...rejection }] : [];
  });
}
