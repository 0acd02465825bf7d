import { defineMessages } from '../../base/message';
import type { CallSite, Layer, NamedValue } from '../../calls/call-site';
import type { Matrix } from '../../catalog/matrix';
import type { CodeCall } from '../../syntax/code/call';
import type { NodePath } from '../../syntax/node-path';
import { urlHere } from '../code-values';
import type { ExtractContext } from '../extractor';
import { isServed } from '../is-served';
import { firstOf, keysOf, layersFor, mayHideLayer, optionPathsOf } from '../option-tables';
import type { SdkAdapter } from '../sdks/official-sdks';
import { rejectedKeywords } from '../sdks/python-keywords';
import { EXTRA_BODY, SIGNATURES } from '../sdks/python-signatures';
import type { Backend } from './framework';
import type { HostArguments } from './host';

const messages = defineMessages('framework', {
  mayAdapt: '{framework} may drop or change the option instead, depending on its version and on the model.',
});

/** A call of a framework, once its model has been followed. */
export interface FrameworkCall {
  call: CodeCall;
  root: NodePath;
  /** The argument that holds the options, if they are not arguments themselves. */
  optionsIn?: string;
  backend: Backend;
  model: NamedValue;
  host: HostArguments;
  addsOptions?: boolean;
}

function backendFor(backend: Backend, options: NodePath | undefined): Backend {
  const { instead } = backend;
  const isChosen = (path: string): boolean => (options?.get(...keysOf(path))?.scalar ?? true) !== false;
  return instead && firstOf(options, instead.when.filter(isChosen)) ? instead.backend : backend;
}

/** The options that the framework hands to the official Python SDK, which has no keyword for them. */
function rejectedOptions({ adapter, sends }: Backend, layers: Layer[], matrix: Matrix): CallSite['droppedOptions'] {
  const extra = layers.find(({ path }) => path.at(-1) === EXTRA_BODY);
  if (!extra) return undefined;
  const method = { signature: SIGNATURES[adapter as SdkAdapter], isBeta: false, isStreamed: false, extra };
  return ({ capabilities }) =>
    layers.flatMap(({ base, path, skips }, index) => {
      const keywords = sends[index]?.asKeywords && base.get(...path);
      const rejected = keywords ? rejectedKeywords(keywords, method, true, capabilities, matrix) : [];
      return rejected.filter(({ at }) => !skips?.(at.key));
    });
}

/** Nothing for a call that has only a model, which is checked where its id is written. */
export function frameworkCallSite(
  found: FrameworkCall,
  framework: string,
  { matrix, findsBareCalls }: ExtractContext,
): CallSite | undefined {
  const { call, root, model, host } = found;
  const path = keysOf(found.optionsIn);
  const options = root.get(...path);
  const backend = backendFor(found.backend, options);
  const { adapter, sends, adds, opaque = [] } = backend;
  const { url } = host;
  const dialect = (url?.value ?? url?.fallback) ? undefined : (host.dialect ?? backend.dialect);
  const urlAt = adds && !host.dialect ? urlHere(call, host.urlAt, url) : undefined;
  const hasOption = found.optionsIn ? options?.isObject : firstOf(options, optionPathsOf(sends));
  if (!hasOption && !urlAt && !findsBareCalls) return undefined;
  const caveat = messages.mayAdapt({ framework });
  const layers = layersFor(sends, root, path, ({ isAdapted }) => (isAdapted ? caveat : undefined));
  const site: CallSite = {
    kind: 'options',
    isThirdParty: true,
    root,
    adapter: { value: adapter },
    dialect: dialect === undefined ? undefined : { value: dialect },
    defaultDialect: url ? undefined : backend.usualDialect,
    model,
    url,
    baseUrl: urlAt && { at: urlAt, adds: adds as string },
    layers,
    droppedOptions: rejectedOptions(backend, layers, matrix),
    addsOptions: found.addsOptions || firstOf(options, opaque) !== undefined || layers.some(mayHideLayer),
  };
  return isServed(site, matrix) ? site : undefined;
}
