// Makes an extractor of a framework's tables.
import type { CallSite, NamedValue } from '../../calls/call-site';
import type { Matrix } from '../../catalog/matrix';
import type { CodeCall } from '../../syntax/code/call';
import type { NodePath } from '../../syntax/node-path';
import { modelIn } from '../code-values';
import type { ExtractContext, Extractor, Keyword } from '../extractor';
import { keyInAnyCase, option, word, wordInAnyCase } from '../keywords';
import { modelBehind, withoutProvider } from '../model-names';
import { entryIn, firstOf, keysOf, optionPathsOf } from '../option-tables';
import { type FrameworkCall, frameworkCallSite } from './call-site';
import type { Backend, Framework, FrameworkFunction, ModelStrings } from './framework';
import { BASE_URL_OPTIONS, CLIENT_CLASSES, hostArgumentsOf } from './host';

const MODEL_OPTIONS = ['model', 'model_name', 'modelName'];

/** Unlike a default, which stands after a comma or an operator. */
const WRITTEN_URL = /[=:(]\s*f?["'`]https?:/;

type FoundModel = Pick<FrameworkCall, 'backend' | 'model' | 'host' | 'addsOptions'>;

function functionOf(
  { importedName = [] }: CodeCall,
  { packages, functions }: Framework,
): FrameworkFunction | undefined {
  // `Agent[Deps](…)` ends in a part that has no name.
  return packages.includes(importedName[0] ?? '') ? entryIn(functions, importedName.findLast(Boolean)) : undefined;
}

/** JavaScript may pass the model first, and the options after it. */
function argumentsOf(call: CodeCall): { root?: NodePath; model?: NodePath } {
  const { options } = call;
  if (options?.isObject) return { root: options, model: firstOf(options, MODEL_OPTIONS) ?? positionalModel(call) };
  return { root: call.objectArgument(1), model: call.argument(0, 'model') };
}

function positionalModel(call: CodeCall): NodePath | undefined {
  const first = call.argument(0, 'model');
  return first?.isObject ? undefined : first;
}

/** `ChatOpenAI(model=…)`, or `openai(…)` with the client that `createOpenAI` made. */
function modelMadeBy(call: CodeCall, framework: Framework): FoundModel | undefined {
  const own = functionOf(call, framework)?.backend;
  const { backend, client } = own ? { backend: own, client: call } : (framework.providers?.of(call) ?? {});
  const { root, model } = argumentsOf(call);
  const host = client ? hostArgumentsOf(client, own ? root : client.options) : {};
  return backend && host && { backend, host, model: model ? modelIn(call, model) : {} };
}

function backendOfName(
  name: string,
  root: NodePath,
  { separator, prefixes, providerOptions = [], implied }: ModelStrings,
  matrix: Matrix,
): { backend?: Backend; id: string } {
  const provider = firstOf(root, providerOptions);
  if (provider) return { backend: entryIn(prefixes, provider.name), id: name };
  const end = name.indexOf(separator);
  if (end >= 0) return { backend: entryIn(prefixes, name.slice(0, end)), id: name.slice(end + 1) };
  const prefix = typeof implied === 'string' ? implied : implied.find((each) => each === matrix.makerOf(name)?.id);
  return { backend: entryIn(prefixes, prefix), id: name };
}

/** `"anthropic:claude-opus-5"` */
function modelNamed(
  call: CodeCall,
  root: NodePath,
  model: NamedValue,
  strings: ModelStrings,
  matrix: Matrix,
): FoundModel | undefined {
  if (!model.value || strings.redirectedBy?.some((name) => call.program.tree.text.includes(name))) return undefined;
  const { backend, id } = backendOfName(model.value, root, strings, matrix);
  const host = hostArgumentsOf(call, root);
  return backend && host && id ? { backend, host, model: withoutProvider(model, id) } : undefined;
}

/** The model object that an argument stands for. */
function modelPassed(call: CodeCall, at: NodePath, framework: Framework): FoundModel | undefined {
  const made = call.behind(at);
  const found = made && modelMadeBy(made, framework);
  if (!made || !found) return undefined;
  const { value, at: written } = found.model;
  const isElsewhere = made.program !== call.program || made.isDefault;
  const { optionsIn } = functionOf(made, framework) ?? {};
  return {
    ...found,
    model: isElsewhere ? modelBehind(at, value, made.isDefault || written?.isDefault === true) : found.model,
    // Options of the model's own are checked with its own call.
    addsOptions: optionsIn !== undefined && made.options?.get(optionsIn) !== undefined,
  };
}

function callSiteOf(call: CodeCall, framework: Framework, context: ExtractContext): CallSite | undefined {
  const called = functionOf(call, framework);
  const { root, model } = called ? argumentsOf(call) : {};
  if (!called || !root?.isObject) return undefined;
  const { strings } = framework;
  let found: FoundModel | undefined;
  if (called.backend) found = modelMadeBy(call, framework);
  else if (model?.text === undefined) found = model && modelPassed(call, model, framework);
  else found = strings && modelNamed(call, root, modelIn(call, model), strings, context.matrix);
  return found && frameworkCallSite({ ...found, call, root, optionsIn: called.optionsIn }, framework.name, context);
}

/** The names of which a call must have one to be worth checking. */
function optionKeyword({ functions, strings, providers }: Framework): Keyword {
  const all = Object.values(functions);
  const holders = all.flatMap(({ optionsIn }) => optionsIn ?? []);
  const backends = [
    ...all.flatMap(({ backend }) => backend ?? []),
    ...Object.values(strings?.prefixes ?? {}),
    ...(providers?.backends ?? []),
  ];
  const tables = backends.flatMap(({ sends, instead }) => [...sends, ...(instead?.backend.sends ?? [])]);
  const options = holders.length > 0 ? holders : optionPathsOf(tables).map((path) => keysOf(path)[0] as string);
  const hasOption = holders.length > 0 ? keyInAnyCase(...options) : wordInAnyCase(...options);
  const hasUrl = wordInAnyCase(...BASE_URL_OPTIONS.map((path) => keysOf(path).at(-1) as string));
  return (text, context) => hasOption(text, context) || (hasUrl(text, context) && WRITTEN_URL.test(text));
}

export function extractorFor(framework: Framework): Extractor {
  const { id, language, packages, functions, records } = framework;
  const names = Object.keys(functions);
  let hasOption: Keyword | undefined;
  const anyOption = option((text, context) => {
    hasOption ??= optionKeyword(framework);
    return hasOption(text, context);
  });
  return {
    id,
    languages: [language],
    keywords: [[word(...names), word(...packages.map((name) => name.replace('@', ''))), anyOption]],
    vocabulary: { readOnlyFunctions: [...names, ...CLIENT_CLASSES], records },
    call: (call, context) => callSiteOf(call, framework, context),
  };
}
