import type { SyntaxNode } from '@lezer/common';
import type { NamedValue } from '../../calls/call-site';
import { CodeCall } from '../../syntax/code/call';
import type { Program } from '../../syntax/code/program';
import { NodePath } from '../../syntax/node-path';
import { urlHere, urlIn } from '../code-values';
import { COPY_METHODS, HEADER_OPTIONS, OFFICIAL_SDKS, type OfficialSdk, URL_OPTIONS } from './official-sdks';

/** What the file shows of the client that makes a call. */
export interface Client {
  /** Set when its constructor was seen. */
  sdk?: OfficialSdk;
  url?: NamedValue;
  /** The base URL, if it is written out in this file. */
  urlAt?: NodePath;
  isDefaultHost?: boolean;
  /** It sends only the SDK's own headers. */
  hasUsualHeaders?: boolean;
  /** A function made it, as in `instructor.patch(…)`, so it may take other keywords. */
  mayBeWrapped?: boolean;
}

/** The URL of `client.base_url = …`. It has a value only if it is the one such assignment and comes before the call. */
function reassignedUrl(program: Program, client: SyntaxNode, use: SyntaxNode): NamedValue | undefined {
  const { scope } = program.variables.occurrenceAt(client);
  const values = URL_OPTIONS.flatMap((key) => program.assignedTo(`${program.dottedNameOf(client)}.${key}`, scope));
  const [value, other] = values;
  if (values.length === 0) return undefined;
  return value && !other && value.to < use.from
    ? urlIn(program, new NodePath(program.tree, program.values.of(value)))
    : {};
}

/** `client` for `client.with_options(timeout=5)`. */
function originalOf(program: Program, client: SyntaxNode): SyntaxNode {
  if (!client.getChild('ArgList')) return client;
  const copy = new CodeCall(program, client);
  const { names } = copy;
  const keepsHost = COPY_METHODS.includes(names.at(-1) ?? '') && !URL_OPTIONS.some((key) => copy.options?.find(key));
  return (keepsHost && copy.calleePrefix(names.length - 1)) || client;
}

export function officialSdkNamed(name: string[]): OfficialSdk | undefined {
  const last = name.at(-1) ?? '';
  return OFFICIAL_SDKS.find(
    ({ packages, clients }) => clients.includes(last) || (name.length === 1 && packages.includes(last)),
  );
}

export const mayAddHeaders = (options: NodePath | undefined): boolean =>
  options !== undefined && (options.isOpen || options.members.some(({ key }) => HEADER_OPTIONS.test(key)));

/** Undefined for another SDK's client, such as `ZhipuAI()`, which has its own keywords and its own host. */
export function clientOf(call: CodeCall, receiver: SyntaxNode): Client | undefined {
  const { program, node } = call;
  const client = originalOf(program, receiver);
  const made = CodeCall.behind(program, client);
  const sdk = made && officialSdkNamed(made.qualifiedName);
  if (!sdk && /^[A-Z]/.test(made?.names.at(-1) ?? '')) return undefined;
  const reassigned = reassignedUrl(program, client, node);
  if (!made || !sdk) return { url: reassigned, mayBeWrapped: made !== undefined };
  const { options } = made;
  const [given] = URL_OPTIONS.flatMap((key) => options?.get(key) ?? []);
  const url = reassigned ?? (given && urlIn(made.program, given));
  // A caller may pass another client.
  if (made.isDefault) return { sdk, url: url && { fallback: url.value ?? url.fallback } };
  return {
    sdk,
    url,
    urlAt: reassigned ? undefined : urlHere(call, given, url),
    isDefaultHost: !url && !options?.isOpen,
    hasUsualHeaders: client === receiver && !sdk.isCloud && !mayAddHeaders(options),
  };
}
