import { anyKey, CHAT, type Constraint, type ConstraintLayer, github, modelsOf, names, RECORDED, RESPONSES, STRICT, wherever } from './types';

const SDK = 'openai 7.83.0';

/** The closed models, which only OpenAI's own stack serves. */
const GPT = /^(?:gpt-(?:3-5|[4-6]|audio)|o[134]\b)/;
const AUDIO = modelsOf('gpt-audio(?:-mini|-1.5)? gpt-4o(?:-mini)?-audio-preview');

export const JSON_TYPES = names('string number integer boolean object array null');
export const PLAIN_NAME = /^[\w-]{1,64}$/;

export const toolName: Constraint = { id: 'tool-name', fault: 'toolName', at: '$function.name', except: PLAIN_NAME, use: 64, wording: /tools\[\d+\]\.(?:function\.)?name'?: string (?:too long|does not match)/, source: github('nanbingxyz/5ire/issues/403') };
export const toolCount: Constraint = { id: 'tool-count', fault: 'tooManyTools', at: 'tools.*', max: 128, wording: /'tools': array too long/, source: github('0x4m4/hexstrike-ai/issues/119') };
export const wordJson: Constraint = {
  id: 'word-json',
  fault: 'needsWordJson',
  at: '$outputFormat[type=json_object]',
  unless: ['$text[~json]', 'previous_response_id|conversation|prompt', '$turn[type=item_reference|compaction]'],
  wording: /must contain the word 'json'/,
  source: github('yifanfeng97/Hyper-Extract/issues/31'),
};
export const streamOptions: Constraint = { id: 'stream-options', fault: 'needsStream', at: 'stream_options[:filled]', condition: 'not-streaming', wording: /stream_options.{0,40}(?:only allowed when|can only be defined when|should be set along with)|Stream options can only/i, source: github('BerriAI/litellm/issues/5803') };
export const stopCount: Constraint = { id: 'stop-count', fault: 'tooManyItems', at: 'stop.*', max: 4, outcome: 'possibly-refused', wording: /'stop': array too long/, source: SDK };

export const openObject: Constraint = {
  id: 'open-object',
  fault: 'openObject',
  at: `${STRICT}.**[type=object][!additionalProperties=false]`,
  wording: /additionalProperties.{1,3}(?:is required to be supplied|must be explicitly set to false|false. must be set)/,
  source: github('mavam/pi-web-providers/issues/14'),
};
export const optionalProperty: Constraint = {
  id: 'optional-property',
  fault: 'optionalProperty',
  at: `${STRICT}.**.properties.~[:optional]`,
  wording: /required.{1,2} is required to be supplied/,
  source: github('bingoYB/ham_home/issues/16'),
};

const schemas: Constraint[] = [
  openObject,
  optionalProperty,
  { id: 'strict-root', fault: 'rootNotObject', at: '$strictOutputSchema[!type=object][!$ref]', use: { type: 'object' }, wording: /response_format.{0,80}must be a JSON Schema of 'type: "object"'/, source: SDK },
  { id: 'tool-root', fault: 'rootNotObject', at: '$toolSchema[:filled][!type=object][!$ref]', use: { type: 'object' }, outcome: 'possibly-refused', wording: /function.{0,80}must be a JSON Schema of 'type: "object"'/, source: github('chatanywhere/GPT_API_free/issues/403') },
  { id: 'root-keyword', fault: 'rootKeyword', at: '$toolSchema|$strictOutputSchema[type=object].anyOf|oneOf|allOf|enum|not', outcome: 'possibly-refused', wording: /not have 'oneOf'\/'anyOf'/, source: github('langchain-ai/langchainjs/issues/9804') },
  { id: 'strict-one-of', fault: 'strictUnion', at: `${STRICT}.**.oneOf`, use: 'anyOf', wording: /'oneOf' is not permitted/, source: SDK },
  { id: 'strict-keyword', fault: 'strictKeyword', at: `${STRICT}.**.${anyKey('propertyNames uniqueItems')}[:filled]`, wording: /'(?:propertyNames|uniqueItems)' is not permitted/, source: github('vercel-labs/json-render/issues/180') },
  {
    id: 'strict-rare-keyword',
    fault: 'strictKeyword',
    at: `${STRICT}.**.${anyKey('allOf not if dependentRequired dependentSchemas dependencies contains minContains maxContains minProperties maxProperties patternProperties unevaluatedItems unevaluatedProperties')}`,
    outcome: 'possibly-refused',
    wording: /In context=.{0,200}' is not permitted/,
    source: SDK,
  },
  { id: 'strict-format', fault: 'strictValue', at: `${STRICT}.**[type=string].format`, except: names('date-time time date duration email hostname ipv4 ipv6 uuid'), outcome: 'possibly-refused', wording: /is not a valid format/, source: github('can1357/oh-my-pi/issues/206') },
  { id: 'strict-ref-sibling', fault: 'refSibling', at: `${STRICT}.**[$ref].default|description`, outcome: 'possibly-refused', wording: /\$ref cannot have keywords/, source: SDK },
  { id: 'strict-external-ref', fault: 'externalRef', at: `${STRICT}.**.$ref`, except: /^#/, source: SDK },
  { id: 'strict-untyped', fault: 'untypedSchema', at: `${STRICT}.**.properties.~[!${anyKey('type $ref anyOf oneOf allOf enum const')}]`, outcome: 'possibly-refused', wording: /schema must have a 'type' key/, source: SDK },
  { id: 'strict-undeclared', fault: 'undeclaredProperty', at: `${STRICT}.**.required.*[:undeclared]`, outcome: 'possibly-refused', wording: /Extra required key/, source: SDK },
  { id: 'array-items', fault: 'arrayWithoutItems', at: '$toolSchema|$strictOutputSchema.**[type=array][!items|prefixItems]', outcome: 'possibly-refused', wording: /array schema missing items/, source: SDK },
];

/** What JSON Schema itself demands. Vendors that validate a tool's schema reject these. */
export const validSchema: Constraint[] = [
  { id: 'schema-type', fault: 'invalidType', at: '$toolSchema|$strictOutputSchema.**.type[:string]', except: JSON_TYPES, outcome: 'possibly-refused', wording: /is not valid under any of the given schemas|JSON schema is invalid/, source: 'https://json-schema.org/draft/2020-12/schema' },
  { id: 'schema-required', fault: 'invalidRequired', at: '$toolSchema|$strictOutputSchema.**.required[:boolean]', outcome: 'possibly-refused', wording: /(?:True|False) is not of type 'array'/, source: 'https://json-schema.org/draft/2020-12/schema' },
];

const unknownField: Constraint = { id: 'unknown-field', fault: 'unknownField', at: '$unknownField', when: '$rawBody', outcome: 'possibly-refused', wording: /Unknown parameter: '\w+'|Unrecognized request arguments? supplied/, source: SDK };

export const formatMembers: Constraint[] = [
  { id: 'format-wrapper', fault: 'missingMember', at: 'response_format[type=json_schema][!json_schema]', use: 'json_schema', wording: /Missing required parameter: 'response_format\.json_schema'/, source: SDK },
  { id: 'format-name-missing', fault: 'missingMember', at: 'response_format[type=json_schema].json_schema[!name]', use: 'name', wording: /Missing required parameter: 'response_format\.json_schema\.name'/, source: SDK },
  { id: 'format-name', fault: 'formatName', at: 'response_format.json_schema.name', except: PLAIN_NAME, outcome: 'possibly-refused', wording: /json_schema\.name.{1,3}(?:string|cannot be empty|empty string)/, source: SDK },
];

const imageType = (at: string): Constraint => ({ id: 'image-type', fault: 'imageType', at, matching: /^data:(?:image\/(?:svg|bmp|tiff|hei[cf]|avif)|application\/pdf|audio\/|video\/|text\/)/, outcome: 'possibly-refused', wording: /unsupported image|Only image types are supported/i, source: SDK });

const chat: Constraint[] = [
  ...formatMembers,
  toolCount,
  streamOptions,
  stopCount,
  imageType('$image.image_url.url'),
  { id: 'tool-type', fault: 'toolType', at: 'tools.*.type', except: ['function', 'custom'], wording: /Supported values are: 'function' and 'custom'/, source: SDK },
  { id: 'tool-shape', fault: 'toolShape', at: ['tools.*[type=function][!function]', 'tools.*[!type][!function]'], use: 'function', wording: /Missing required parameter: 'tools\[\d+\]\.(?:function|type)'/, source: SDK },
  { id: 'choice-without-tools', fault: 'needsField', at: 'tool_choice', unless: 'tools.*', use: 'tools', outcome: 'possibly-refused', wording: /'tool_choice' is only allowed when 'tools'/, source: github('anomalyco/opencode/pull/48857') },
  { id: 'parallel-without-tools', fault: 'needsField', at: 'parallel_tool_calls', unless: 'tools.*', use: 'tools', outcome: 'possibly-refused', wording: /'parallel_tool_calls' is only allowed when/, source: github('openai/swarm/issues/30') },
  { id: 'top-logprobs', fault: 'needsField', at: 'top_logprobs[:filled]', unless: 'logprobs[=true]', use: 'logprobs: true', wording: /'top_logprobs' parameter is only allowed when/, source: SDK },
  { id: 'no-messages', fault: 'noMessages', at: 'messages[:list][!*]', when: '$rawBody', outcome: 'possibly-refused', wording: /'messages': empty array/, source: SDK },
  { id: 'null-content', fault: 'emptyMessage', at: ['$turn[role=user|system|developer][!content]', '$turn[role=assistant][!content|tool_calls|function_call|audio|refusal]'], outcome: 'possibly-refused', wording: /'content': expected a string, got null/, source: SDK },
  { id: 'empty-calls', fault: 'emptyCalls', at: '$turn.tool_calls[:list][!*]', outcome: 'possibly-refused', wording: /tool_calls': empty array/, source: SDK },
  { id: 'call-id', fault: 'callIdLength', at: '$callId', except: /^.{0,40}$/, use: 40, outcome: 'possibly-refused', wording: /tool_calls\[\d+\]\.id': string too long/, source: github('camel-ai/camel/issues/2215') },
  { id: 'arguments', fault: 'argumentsNotText', at: '$turn.tool_calls.*.function.arguments[:object]', wording: /function\.arguments': expected a string/, source: SDK },
  { id: 'part-type', fault: 'partType', at: '$part.type', except: names('text image_url input_audio file refusal'), outcome: 'possibly-refused', wording: /Supported values are: 'text', /, source: SDK },
  { id: 'image-role', fault: 'mediaRole', at: '$turn[role=assistant|tool|system|developer].content.*[type=image_url]', outcome: 'possibly-refused', wording: /Image URLs are only allowed for messages with role 'user'/, source: SDK },
  { id: 'file-type', fault: 'fileType', at: '$file.file.file_data', matching: /^data:(?!application\/pdf)/, outcome: 'possibly-refused', wording: /file\.file_data'.{0,200}unsupported MIME type/, source: RECORDED.genai },
];

const responses: Constraint[] = [
  imageType('$image.image_url'),
  { id: 'tool-shape', fault: 'toolShape', at: '$function[!name]', use: 'name', wording: /Missing required parameter: 'tools\[\d+\]\.name'/, source: SDK },
  { id: 'choice-without-tools', fault: 'needsField', at: 'tool_choice[=required]', unless: ['tools.*', 'prompt|previous_response_id|conversation', '$turn.tools'], use: 'tools', outcome: 'possibly-refused', wording: /Tool choice 'required' must be specified with 'tools'/, source: github('anomalyco/opencode/pull/48857') },
  { id: 'format-name-missing', fault: 'missingMember', at: 'text.format[type=json_schema][!name]', use: 'name', wording: /Missing required parameter: 'text\.format\.name'/, source: SDK },
  { id: 'format-name', fault: 'formatName', at: 'text.format.name', except: PLAIN_NAME, outcome: 'possibly-refused', wording: /Invalid 'text\.format\.name'/, source: SDK },
  { id: 'chat-field', fault: 'unsupportedField', at: '$unknownField', of: 'key', matching: /^(?:stop|seed|n|logit_bias|functions|web_search_options)$/, wording: /Unknown parameter: '(?:stop|seed|n|logit_bias)'/, source: SDK },
  { id: 'chat-format', fault: 'otherName', at: '$unknownField', of: 'key', matching: /^response_format$/, use: 'text.format', wording: /Unsupported parameter: 'response_format'/, source: SDK },
  { id: 'two-histories', fault: 'exclusiveFields', at: 'previous_response_id', when: 'conversation[:filled]', use: 'conversation', wording: /Mutually exclusive parameters/, source: SDK },
  { id: 'saved-prompt', fault: 'savedPrompt', at: 'prompt[id]', outcome: 'possibly-refused', wording: /saved[_ ]prompts?/i, source: SDK },
  { id: 'call-id', fault: 'callIdLength', at: '$callId', except: /^.{1,64}$/, use: 64, wording: /call_id': (?:string too long|empty string)/, source: github('NousResearch/hermes-agent/issues/73492') },
  { id: 'arguments', fault: 'argumentsNotText', at: '$turn[type=function_call].arguments[:object]', wording: /\]\.arguments': expected a string/, source: SDK },
  { id: 'chat-part', fault: 'foreignPart', at: '$turn[role].content.*.type[=text|image_url|file]', outcome: 'possibly-refused', wording: /Invalid value: '(?:text|image_url|file)'\. Supported values/, source: SDK },
  { id: 'assistant-part', fault: 'partType', at: '$turn[role=assistant].content.*.type[=input_text|input_image|input_file]', except: ['output_text', 'refusal'], outcome: 'possibly-refused', wording: /Supported values are: 'output_text' and 'refusal'/, source: SDK },
  { id: 'chat-message-field', fault: 'messageField', at: '$turn[role].tool_calls|reasoning_content', outcome: 'possibly-refused', wording: /Unknown parameter: 'input\[\d+\]\./, source: SDK },
  { id: 'unstored-reasoning', fault: 'unstoredItem', at: '$turn[type=reasoning][id][!encrypted_content:filled]', when: 'store[=false]', wording: /Items are not persisted when `store` is set to false/, source: github('vercel/ai/issues/7543') },
  { id: 'audio', fault: 'noAudio', at: '$audio', outcome: 'possibly-refused', wording: /Audio input is not available/, source: SDK },
  { id: 'file-type', fault: 'fileType', at: '$file.file_data', matching: /^data:(?:audio|video)\//, wording: /(?:content|output)\[\d+\]\.file_data'.{0,200}unsupported MIME type/, source: RECORDED.pydantic },
  { id: 'file-url-type', fault: 'fileType', at: '$file.file_url', matching: /\.(?:mp[34]|wav|m4a|ogg|flac|aac|mov|webm)(?:\?|$)/i, outcome: 'possibly-refused', wording: /The file type you uploaded is not supported/, source: RECORDED.pydantic },
];

const model = (models: RegExp, adapters: ConstraintLayer['adapters'], ...constraints: Constraint[]): ConstraintLayer => ({ models, adapters, constraints });

const stop: Constraint = { id: 'stop', fault: 'unsupportedField', at: 'stop[:filled]', wording: /Unsupported parameter: 'stop'/, source: github('FlowiseAI/Flowise/issues/5046') };
const logprobs: Constraint = { id: 'logprobs', fault: 'unsupportedField', at: 'logprobs[=true]', wording: /Unsupported parameter: 'logprobs'|not support the 'logprobs' parameter/, source: RECORDED.genai };
const jsonSchema: Constraint = { id: 'json-schema', fault: 'outputFormat', at: '$outputFormat.type', except: ['text', 'json_object'], wording: /of type 'json_(?:schema|object)' is not supported with this model/, source: RECORDED.genai };
const REASONING = /^(?:gpt-[56](?!.*-(?:chat|search))|o[134]\b)/;

export const OPENAI: ConstraintLayer[] = [
  { models: GPT, reach: 'known-hosts', constraints: [openObject, optionalProperty] },
  ...wherever('openai', GPT, { constraints: [...schemas, ...validSchema, toolName, wordJson] }),
  ...wherever('openai', GPT, { adapters: CHAT, constraints: chat }),
  ...wherever('openai', GPT, { adapters: RESPONSES, constraints: responses }),
  { hosts: ['openai'], constraints: [unknownField] },
  model(/^(?:gpt-(?:3-5|[4-6])(?!.*(?:audio|realtime))|o[134]\b)/, CHAT, { id: 'audio', fault: 'noAudio', at: '$audio', outcome: 'possibly-refused', wording: /Content blocks are expected to be either text or image_url/, source: RECORDED.pydantic }),
  model(/^(?:gpt-(?:3-5|[4-6])|o[134]\b)(?!.*search)/, CHAT, { id: 'web-search', fault: 'unsupportedField', at: 'web_search_options', outcome: 'possibly-refused', wording: /Web search options not supported/, source: RECORDED.pydantic }),
  // Reports on gpt-5.1 and later conflict.
  model(/^gpt-[56](?!.*-(?:chat|search))/, CHAT, { ...stop, outcome: 'possibly-refused' }),
  model(modelsOf('gpt-5(?:-mini|-nano)? o3 o4-mini gpt-5.6-terra gpt-6.3-astra gpt-6-luna'), CHAT, stop),
  model(REASONING, CHAT, { ...logprobs, id: 'logprobs-by-default', condition: 'maybe-thinking', fault: 'unsupportedWhenThinking', outcome: 'possibly-refused' }, { ...logprobs, condition: 'thinking', fault: 'unsupportedWhenThinking' }, { id: 'penalties', fault: 'unsupportedWhenThinking', at: 'presence_penalty|frequency_penalty|logit_bias[:filled]', condition: 'maybe-thinking', outcome: 'possibly-refused', wording: /Unsupported parameter: '(?:\w+_penalty|logit_bias)'/, source: '@ai-sdk/openai 4.0.145' }),
  model(REASONING, RESPONSES, { id: 'logprobs', fault: 'unsupportedWhenThinking', at: ['top_logprobs[:filled]'], condition: 'maybe-thinking', outcome: 'possibly-refused', wording: /logprobs are not supported with reasoning models/, source: RECORDED.genai }),
  model(AUDIO, CHAT, logprobs, { ...jsonSchema, except: ['text'] }, { id: 'image', fault: 'noImages', at: '$image', wording: /does not support image_url content/, source: RECORDED.genai }),
  model(modelsOf('o1-mini o1-preview'), CHAT, { id: 'role', fault: 'role', at: '$turn.role[=system|developer]', use: 'user', wording: /\.role' does not support '(?:system|developer)'/, source: RECORDED.pydantic }),
  model(modelsOf('gpt-3.5-turbo(?:-\\d{4}|-16k)? gpt-4(?:-0613)? o1-mini o1-preview o3-mini'), undefined, { id: 'image', fault: 'noImages', at: '$image', outcome: 'possibly-refused', wording: /image_url is only supported by certain models/, source: '@earendil-works/pi-ai 1.11.0' }),
  model(modelsOf('gpt-3.5-turbo(?:-\\d{4}|-16k)? gpt-4(?:-0613|-turbo)? gpt-4o-2024-05-13'), undefined, { ...jsonSchema, outcome: 'possibly-refused', source: SDK }),
];
