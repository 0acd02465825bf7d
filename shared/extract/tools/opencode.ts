import { defineMessages } from '../../base/message';
import { type BaseUrl, type CallSite, type Layer, type NamedValue, named, wireLayer } from '../../calls/call-site';
import type { Matrix } from '../../catalog/matrix';
import { bindAsNamed } from '../../protocols/binding';
import { hasAny } from '../../protocols/request-protocol';
import type { Change } from '../../syntax/edit';
import { isPlaceholder, type NodePath } from '../../syntax/node-path';
import type { Extractor } from '../extractor';
import { isConfigSized, key } from '../keywords';
import { type AiSdk, BUILT_IN, COMPATIBLE, NATIVE, optionBindings, sdkNamed } from './opencode-sdks';
import { baseUrlOf, hostOf, modelOnlySite, typedLayer, UNVERSIONED_PATHS } from './providers';

const messages = defineMessages('opencode', {
  dependsOnVersion: 'What opencode sends for this option depends on its version.',
  mayOmit: 'opencode or its provider package may omit the option instead.',
});

const VERSIONED = messages.dependsOnVersion();
const MAY_OMIT = messages.mayOmit();
const FILE_NAME = /\bopencode\.jsonc?$/;
const PROVIDER_SECTIONS = ['provider', 'providers'];
const PACKAGE_KEYS = ['npm', 'package'];
/** A model's entry has one of these in opencode's file, and in no other tool's. */
const MODEL_KEYS = ['options', 'variants', 'body', 'modelID'];
const SAMPLING_BINDINGS = bindAsNamed('temperature', 'top_p');

interface Host {
  entry?: NodePath;
  dialect: NamedValue;
  baseUrl?: BaseUrl;
  sdk: AiSdk;
  /** It is a built-in provider whose package is not known. */
  isSdkGuessed: boolean;
  /** Version 2 has `settings` and a raw `body`; version 1 has `options`. */
  isSecondVersion: boolean;
}

const membersOf = (root: NodePath, ...keys: string[]): NodePath[] =>
  keys.flatMap((key) => root.get(key)?.members ?? []);
const packageOf = (entry: NodePath | undefined): NodePath | undefined => entry?.get('npm') ?? entry?.get('package');
const isEnabled = (entry: NodePath): boolean => (entry.get('disabled') ?? entry.get('disable'))?.scalar !== true;
/** A model with its own `provider` or `baseURL` may be served by any host, so it is not checked. */
const isRedirected = (model: NodePath): boolean =>
  Boolean(model.get('provider') ?? packageOf(model) ?? model.get('settings', 'baseURL'));

function hostFor(id: string, entry: NodePath | undefined, matrix: Matrix): Host | undefined {
  const builtIn = BUILT_IN.get(id);
  const url = entry?.get('options', 'baseURL') ?? entry?.get('settings', 'baseURL') ?? entry?.get('api');
  const dialect = hostOf(url, matrix.dialectNamed('opencode', id)?.id, matrix);
  const isSecondVersion = entry?.parent?.key === 'providers';
  const name = packageOf(entry);
  const usual = isSecondVersion && builtIn?.names === COMPATIBLE.names ? NATIVE : (builtIn ?? COMPATIBLE);
  const sdk = name ? sdkNamed(name.name ?? '') : usual;
  if (!dialect || !sdk) return undefined;
  // Anthropic's package adds the version to its own bare host.
  const baseUrl = dialect.value === 'anthropic' ? undefined : baseUrlOf(url, sdk.adapter, UNVERSIONED_PATHS);
  const isSdkGuessed = !name && !builtIn && matrix.dialectNamed('opencode', id) !== undefined;
  return { entry, dialect, baseUrl, sdk, isSdkGuessed, isSecondVersion };
}

/** The package's typed options, and any other key where the package copies those. */
function optionLayers({ sdk, isSecondVersion }: Host, base: NodePath, ...path: string[]): Layer[] {
  const typed = typedLayer(
    base,
    path,
    (capabilities) => optionBindings(sdk, capabilities),
    sdk.copiesOthers ? undefined : VERSIONED,
  );
  const skipped = [
    ...Object.values(sdk.names),
    ...(path.length === 0 ? SAMPLING_BINDINGS.map(({ setting }) => setting) : []),
  ];
  const copied: Layer = { ...wireLayer(base, ...path), skips: (key) => skipped.includes(key), caveat: VERSIONED };
  return sdk.copiesOthers && !isSecondVersion ? [typed, copied] : [typed];
}

function layersOf(host: Host, entry: NodePath): Layer[] {
  if (!host.isSecondVersion) return optionLayers(host, entry, 'options');
  const body: Layer = {
    ...wireLayer(entry, 'body'),
    takes: (key) => !(key in host.sdk.names) || entry.get('body', key) !== undefined,
  };
  return [body, ...optionLayers(host, entry, 'settings')];
}

const sharedAt = (layers: Layer[], heir: NodePath): Layer[] =>
  layers.map((layer) => ({ ...layer, sharedAt: heir.span }));

function modelLayers(host: Host, model: NodePath): Layer[] {
  return [
    ...layersOf(host, model),
    ...(host.entry && host.isSecondVersion ? sharedAt(layersOf(host, host.entry), model) : []),
  ];
}

const variantLayers = (host: Host, variant: NodePath): Layer[] =>
  host.isSecondVersion ? layersOf(host, variant) : optionLayers(host, variant);

function variantsOf(model: NodePath | undefined): NodePath[] {
  const variants = model?.get('variants');
  return [...(variants?.members ?? []), ...(variants?.items ?? [])].filter(isEnabled);
}

function modelNamed({ isSecondVersion }: Host, model: NodePath): NamedValue {
  // Other entries refer to `"kimi-k3": {…}` by its key, so a fix adds an `id` and keeps the key.
  const change = (value: string): Change => ({ base: model, path: [isSecondVersion ? 'modelID' : 'id'], value });
  return (
    named(model.get('modelID') ?? model.get('id')) ?? {
      value: isPlaceholder(model.key) ? undefined : model.key,
      at: model,
      change,
    }
  );
}

function callSiteOf(host: Host, root: NodePath, model: NamedValue, layers: Layer[]): CallSite {
  const { sdk, dialect, baseUrl } = host;
  if (host.isSdkGuessed) return modelOnlySite(root, dialect, model);
  return {
    kind: 'options',
    isThirdParty: true,
    addsOptions: sdk.addsOptions,
    root,
    adapter: { value: sdk.adapter },
    dialect,
    baseUrl,
    model,
    layers,
  };
}

function callSitesOfModel(host: Host, model: NodePath): CallSite[] {
  if (isRedirected(model) || !isEnabled(model)) return [];
  const layers = modelLayers(host, model);
  const name = modelNamed(host, model);
  const ofVariant = (variant: NodePath): CallSite =>
    callSiteOf(host, variant, { value: name.value, isInherited: true }, [
      ...variantLayers(host, variant),
      ...sharedAt(layers, variant),
    ]);
  return [callSiteOf(host, model, name, layers), ...variantsOf(model).map(ofVariant)];
}

/** `provider/model#variant`, as the default model, a command's or an agent's. */
function callSitesOfUse(providers: Map<string, NodePath>, at: NodePath | undefined, matrix: Matrix): CallSite[] {
  const [, providerId = '', id, suffix = ''] = /^([^/]+)\/([^#]+)(#.*)?$/.exec(at?.name ?? '') ?? [];
  const host = hostFor(providerId, providers.get(providerId), matrix);
  const owner = at?.parent;
  if (!at || !owner || !id || !host) return [];
  const entry = host.entry?.get('models', id);
  if (entry && isRedirected(entry)) return [];
  const change = (model: string): Change => ({ base: owner, path: [at.key], value: `${providerId}/${model}${suffix}` });
  const model: NamedValue = entry
    ? { value: modelNamed(host, entry).value, isInherited: true }
    : { value: id, at, change };
  // Only an agent of version 1 has options of its own.
  if (owner.parent?.key !== 'agent') return [{ ...callSiteOf(host, owner, model, []), addsOptions: true }];

  const variantId = owner.get('variant')?.text ?? suffix.slice(1);
  const variant = variantsOf(entry).find(({ key }) => key === variantId);
  const site = callSiteOf(host, owner, model, [
    ...sharedAt(variant ? variantLayers(host, variant) : [], at),
    ...optionLayers(host, owner, 'options'),
    ...optionLayers(host, owner),
    typedLayer(owner, [], () => SAMPLING_BINDINGS, MAY_OMIT),
    ...sharedAt(entry ? modelLayers(host, entry) : [], at),
  ]);
  // A variant that the file does not define is one of opencode's own.
  return [variantId && !variant ? { ...site, addsOptions: true } : site];
}

function isOpencode(root: NodePath, providers: NodePath[], filename: string): boolean {
  const hasOwnKeys = (model: NodePath): boolean => hasAny(model, MODEL_KEYS);
  const isShaped = (entry: NodePath): boolean =>
    hasAny(entry, PACKAGE_KEYS) || membersOf(entry, 'models').some(hasOwnKeys);
  return FILE_NAME.test(filename) || root.get('$schema')?.text?.includes('opencode') || providers.some(isShaped);
}

export const opencode: Extractor = {
  id: 'opencode',
  languages: ['json', 'yaml'],
  keywords: [
    [(_, { filename }) => FILE_NAME.test(filename)],
    [(text) => text.includes('opencode'), key('schema')],
    [isConfigSized, key(...PROVIDER_SECTIONS), key(...PACKAGE_KEYS)],
    [isConfigSized, key(...PROVIDER_SECTIONS), key('models'), key(...MODEL_KEYS)],
  ],
  object(root, { filename, matrix }): CallSite[] | undefined {
    if (root.parent) return undefined;
    const providers = membersOf(root, ...PROVIDER_SECTIONS);
    if (!isOpencode(root, providers, filename)) return undefined;
    const models = providers.flatMap((entry) => {
      const host = hostFor(entry.key, entry, matrix);
      return host ? membersOf(entry, 'models').flatMap((model) => callSitesOfModel(host, model)) : [];
    });
    const byId = new Map(providers.map((entry) => [entry.key, entry]));
    const users = membersOf(root, 'agent', 'agents', 'command', 'commands').filter(isEnabled);
    const uses = [root.get('model'), root.get('small_model'), ...users.map((user) => user.get('model'))];
    return [...models, ...uses.flatMap((at) => callSitesOfUse(byId, at, matrix))];
  },
};
