// A call that an application makes from its settings file.
import type { Message } from '../../base/message';
import type { CallSite, NamedValue } from '../../calls/call-site';
import type { Matrix } from '../../catalog/matrix';
import type { Dialect } from '../../catalog/types';
import { type AdapterId, PROTOCOLS } from '../../protocols/registry';
import type { NodePath } from '../../syntax/node-path';
import { isServed } from '../is-served';
import { modelBehind } from '../model-names';
import { layersFor, type OptionTable } from '../option-tables';

/** `${MODEL:-kimi-k3}` in a shell's syntax, or `${MODEL:kimi-k3}` in Spring's. */
const WITH_DEFAULT = /^\$\{[\w.-]+:-?([^${}]+)\}$/;

const defaultIn = ({ text = '' }: NodePath): string | undefined => WITH_DEFAULT.exec(text)?.[1];

export const modelSetting = (at: NodePath): NamedValue =>
  at.isUnknown ? modelBehind(at, defaultIn(at), true) : { value: at.name, at };

/** The host of a URL, or else the usual one. Nothing for an unknown gateway, which may serve any model. */
export const hostSetting = (
  url: NodePath | undefined,
  usual: Dialect | undefined,
  matrix: Matrix,
): Dialect | undefined => (url && url.text !== '' ? matrix.dialectAt(defaultIn(url) ?? url.text ?? '') : usual);

export interface SettingsCall {
  /** The object that holds the options. */
  root: NodePath;
  model: NamedValue;
  host: Dialect | undefined;
  adapter: AdapterId;
  sends: readonly OptionTable[];
  /** Why the options may not be sent as they stand. It keeps their findings at warnings. */
  caveat: Message;
  /** A base URL to which the protocol's own path is added. */
  baseUrl?: NodePath;
}

/** Nothing where the catalogue does not know the model on that host. The id is then checked on its own. */
export function settingsCallSite(call: SettingsCall, matrix: Matrix): CallSite | undefined {
  const { root, model, host, adapter, sends, caveat, baseUrl } = call;
  if (!host || !matrix.offering(host, model.value)) return undefined;
  const site: CallSite = {
    kind: 'options',
    isThirdParty: true,
    root,
    adapter: { value: adapter },
    dialect: { value: host.id },
    model,
    url: baseUrl?.name ? { value: baseUrl.name } : undefined,
    baseUrl: baseUrl && { at: baseUrl, adds: PROTOCOLS[adapter].request.pathFor('', false), isAssumed: true },
    layers: layersFor(sends, root, [], () => caveat),
  };
  return isServed(site, matrix) ? site : undefined;
}
