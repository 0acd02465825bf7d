import { isSamePath } from '../../calls/codec';
import type { ResolvedCall } from '../../calls/resolved-call';
import { EXTRA_KEY } from '../../calls/settings';
import { SIGNATURES, type Signature } from '../../extract/sdks/python-signatures';
import { type AdapterId, PROTOCOLS } from '../../protocols/registry';
import { isProtocolField } from '../../protocols/request-protocol';
import type { SdkLanguage } from '../../protocols/sdk-sample';
import { isRecord, type JsonValue, withValue } from '../../syntax/tree';

type Body = Record<string, JsonValue>;

/** Whether the SDK has an argument of this name that takes this value. */
function isArgument({ capabilities, protocol, site }: ResolvedCall, [key, value]: [string, JsonValue]): boolean {
  const { adapter, bindings } = capabilities;
  const signature = (SIGNATURES as Partial<Record<AdapterId, Signature>>)[adapter];
  if (!signature) return isProtocolField(protocol, key);
  // A host may add to a field, as OpenRouter does with `reasoning.enabled`.
  const isHostsOwn = (path: readonly string[]): boolean =>
    bindings.some((binding) => isSamePath(binding.path, path)) &&
    !protocol.capabilities.bindings.some((binding) => isSamePath(binding.path, path));
  const hasHostsOwn = isRecord(value) && Object.keys(value).some((inner) => isHostsOwn([key, inner]));
  // The value of an extra field may be anything, but Anthropic's SDKs require the output limit as an argument.
  const isUnchecked = key !== 'max_tokens' && site.root.get(EXTRA_KEY, key) !== undefined;
  return signature.keywords.includes(key) && !hasHostsOwn && !isUnchecked;
}

function camelCased(value: JsonValue): JsonValue {
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key.replace(/_(\w)/g, (_, letter) => letter.toUpperCase()),
      camelCased(item),
    ]),
  );
}

/** The arguments with which an SDK sends a body, and the fields that it cannot send. */
export function sdkArguments(
  call: ResolvedCall,
  body: Body,
  model: string,
  language: SdkLanguage,
): { values: JsonValue; unsent: string[] } {
  const { sdk } = PROTOCOLS[call.capabilities.adapter];
  const path = sdk.extraBody?.[language];
  const entries = Object.entries(body);
  const extra = entries.filter((entry) => !isArgument(call, entry) || (path && sdk.isUntyped?.(...entry)));
  const own = Object.fromEntries(entries.filter((entry) => !extra.includes(entry)));
  const named = sdk.argumentsOf?.(own, model) ?? own;
  const values = language === 'typescript' && sdk.isCamelCased ? camelCased(named) : named;
  if (!path || extra.length === 0) return { values, unsent: extra.map(([key]) => key) };
  return { values: withValue<JsonValue>(values, path, Object.fromEntries(extra)) as JsonValue, unsent: [] };
}
