// The AWS SDKs' calls of Bedrock: boto3's methods, and the commands of the JavaScript SDK.
import { type CallSite, wireLayer } from '../../calls/call-site';
import { modelIn } from '../code-values';
import type { Extractor } from '../extractor';
import { serializedIn } from '../http/json-argument';
import { word } from '../keywords';

const CONVERSE = ['converse', 'converse_stream', 'ConverseCommand', 'ConverseStreamCommand'];
/** These take the body of the model's maker. */
const INVOKE = [
  'invoke_model',
  'invoke_model_with_response_stream',
  'InvokeModelCommand',
  'InvokeModelWithResponseStreamCommand',
];
const FUNCTIONS = [...CONVERSE, ...INVOKE];
const MODEL = 'modelId';

export const bedrockCall: Extractor = {
  id: 'bedrock-call',
  languages: ['python', 'javascript'],
  keywords: [[word(MODEL), word(...FUNCTIONS)]],
  vocabulary: { readOnlyFunctions: FUNCTIONS },
  call(call): CallSite | undefined {
    const name = call.names.at(-1) ?? '';
    const options = FUNCTIONS.includes(name) ? call.options : undefined;
    const model = options?.get(MODEL);
    const isConverse = CONVERSE.includes(name);
    const root = isConverse ? options : serializedIn(call, options?.get('body'));
    if (!model || !root || !(isConverse || (root.get('anthropic_version') && root.get('messages')))) return undefined;
    return {
      kind: 'request',
      isThirdParty: true,
      root,
      adapter: { value: isConverse ? 'bedrock-converse' : 'anthropic-messages' },
      dialect: { value: 'bedrock' },
      model: modelIn(call, model),
      layers: [wireLayer(root)],
      isStreamed: /stream/i.test(name),
    };
  },
};
