// Google's Gen AI SDK, in Python and TypeScript alike. Its `config` is not the request's own shape.
import type { CallSite } from '../../calls/call-site';
import { CodeCall } from '../../syntax/code/call';
import { modelIn } from '../code-values';
import type { Extractor } from '../extractor';
import { member, option, word } from '../keywords';
import { withoutProvider } from '../model-names';
import { geminiNames } from '../option-tables';
import { frameworkCallSite } from './call-site';
import type { Backend } from './framework';
import { hostArgumentsOf } from './host';

const METHODS = {
  models: ['generate_content', 'generate_content_stream', 'generateContent', 'generateContentStream'],
  chats: ['create'],
};
const ASYNC = 'aio';
const optionsIn = 'config';

const backendWith = (options: string): Backend => ({
  adapter: 'gemini',
  usualDialect: 'google',
  sends: [{ names: geminiNames(options) }],
});

const PYTHON = backendWith('temperature top_p presence_penalty frequency_penalty max_output_tokens thinking_config');
const JAVASCRIPT = backendWith('temperature topP presencePenalty frequencyPenalty maxOutputTokens thinkingConfig');

export const googleGenai: Extractor = {
  id: 'google-genai',
  languages: ['python', 'javascript'],
  keywords: Object.entries(METHODS).map(([resource, methods]) => [
    member([resource], methods),
    option(word(optionsIn)),
  ]),
  vocabulary: {
    readOnlyFunctions: [...METHODS.models, 'GoogleGenAI'],
    records: ['GenerateContentConfig', 'ThinkingConfig', 'HttpOptions'],
  },
  call(call, context): CallSite | undefined {
    const { names, program } = call;
    const [resource, method = ''] = names.slice(-2);
    const isOurs = Object.entries(METHODS).some(([name, methods]) => name === resource && methods.includes(method));
    const root = isOurs ? call.options : undefined;
    const at = root?.get('model');
    if (!root || !at) return undefined;
    const client = CodeCall.behind(program, call.calleePrefix(names.length - (names.at(-3) === ASYNC ? 3 : 2)));
    const isSeen = ['Client', 'GoogleGenAI'].includes(client?.qualifiedName.at(-1) ?? '');
    const host = client && isSeen ? hostArgumentsOf(client) : { url: {} };
    const model = modelIn(call, at);
    const id = model.value?.replace(/^models\//, '');
    const backend = root.node.kind === 'object' && root.node.form === 'arguments' ? PYTHON : JAVASCRIPT;
    const found = { call, root, optionsIn, backend, model: id ? withoutProvider(model, id) : model };
    return host && frameworkCallSite({ ...found, host }, 'The SDK', context);
  },
};
