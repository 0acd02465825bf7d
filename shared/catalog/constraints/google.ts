import { anyKey, CHAT, type Constraint, type ConstraintLayer, github, names, RECORDED } from './types';

const SDK = '@google/genai 3.12.0';
const NATIVE = ['gemini'] as const;
const UNKNOWN_NAME = /Unknown name .{1,60} at '.{0,200}(?:parameters|response_schema)/;

/** The fields of the `Schema` message, and those that it takes without documenting them. */
const KEYWORDS =
  names(`anyOf default description enum example format items maxItems maxLength maxProperties maximum minItems minLength
  minProperties minimum nullable pattern properties propertyOrdering required title type oneOf allOf not ref defs`);
const KEYWORD = new RegExp(`^(?:${KEYWORDS.map((keyword) => keyword.replace(/(?=[A-Z])/g, '_?')).join('|')})$`, 'i');

const keyword = (keys: string): Constraint => ({
  id: 'keyword',
  fault: 'unknownKeyword',
  at: `$toolSchema.**.${anyKey(keys)}`,
  wording: UNKNOWN_NAME,
  source: github('openswarm-ai/openswarm/issues/24'),
});
const otherKeyword: Constraint = {
  id: 'other-keyword',
  fault: 'unknownKeyword',
  at: '$typedSchema.**.~',
  of: 'key',
  except: KEYWORD,
  outcome: 'possibly-refused',
  wording: UNKNOWN_NAME,
  source: SDK,
};
const REFUSED_KEYWORDS = '$schema const exclusiveMinimum propertyNames multipleOf examples';

const native: Constraint[] = [
  keyword(`${REFUSED_KEYWORDS} additionalProperties`),
  otherKeyword,
  {
    id: 'cached-content',
    fault: 'exclusiveFields',
    at: 'tools|toolConfig|systemInstruction[:filled]',
    when: 'cachedContent[:filled]',
    use: 'cachedContent',
    outcome: 'possibly-refused',
    wording: /CachedContent can not be used with|should not be set in the request when using cached content/,
    source: github('567-labs/instructor/issues/2580'),
  },

  {
    id: 'type-list',
    fault: 'typeList',
    at: '$typedSchema.**.type[:list]',
    wording: /Proto field is not repeating/,
    source: github('zed-industries/zed/issues/53919'),
  },
  {
    id: 'array-items',
    fault: 'arrayWithoutItems',
    at: '$toolSchema.**[type=array][!items]',
    wording: /items: missing field/,
    source: github('router-for-me/CLIProxyAPI/issues/5292'),
  },
  {
    id: 'output-array-items',
    fault: 'arrayWithoutItems',
    at: '$typedSchema.**[type=array][!items]',
    outcome: 'possibly-refused',
    wording: /items: missing field/,
    source: github('router-for-me/CLIProxyAPI/issues/5292'),
  },
  {
    id: 'enum-value',
    fault: 'enumValue',
    at: '$typedSchema.**.enum[*:number]',
    outcome: 'possibly-refused',
    wording: /enum\[\d+\]' \(TYPE_STRING\)|enum: only allowed for STRING type/,
    source: github('microsoft/azure-devops-mcp/issues/145'),
  },
  {
    id: 'undeclared',
    fault: 'undeclaredProperty',
    at: '$typedSchema.**.required.*[:undeclared]',
    outcome: 'possibly-refused',
    wording: /required\[\d+\]: property is not defined/,
    source: github('iBUHub/AIStudioToAPI/issues/154'),
  },
  {
    id: 'tool-name',
    fault: 'toolNameStart',
    at: '$function.name',
    except: /^[a-z_][\w.:-]{0,127}$/i,
    use: 128,
    outcome: 'possibly-refused',
    wording: /Invalid function name/,
    source: SDK,
  },
  {
    id: 'two-schemas',
    fault: 'exclusiveFields',
    at: '$function[parametersJsonSchema].parameters',
    use: 'parametersJsonSchema',
    outcome: 'possibly-refused',
    source: SDK,
  },
  {
    id: 'empty-parts',
    fault: 'emptyMessage',
    at: '$turn.parts[:list][!*]',
    outcome: 'possibly-refused',
    wording: /contents\.parts must not be empty/,
    source: github('egoist/chatwise-releases/issues/250'),
  },
  {
    id: 'no-messages',
    fault: 'noMessages',
    at: 'contents[:list][!*]',
    when: '$rawBody',
    outcome: 'possibly-refused',
    wording: /contents is not specified/,
    source: SDK,
  },
  {
    id: 'call-input',
    fault: 'inputNotObject',
    at: ['$part.functionCall.args[!:object]', '$part.functionResponse.response[!:object]'],
    outcome: 'possibly-refused',
    wording: /Invalid value at '.{0,80}function_(?:call\.args|response\.response)/,
    source: SDK,
  },
  {
    id: 'schema-without-type',
    fault: 'needsField',
    at: 'generationConfig[!responseMimeType].responseSchema',
    use: 'responseMimeType',
    outcome: 'possibly-refused',
    wording: /Response_schema with a response mime type/i,
    source: SDK,
  },
];

const JSON_WITH_TOOLS: Constraint = {
  id: 'json-with-tools',
  fault: 'exclusiveFields',
  at: 'generationConfig.responseMimeType[=application/json]',
  when: 'tools.*',
  use: 'tools',
  outcome: 'possibly-refused',
  wording: /with a response mime type: 'application\/json' is unsupported/,
  source: github('symfony/ai/issues/803'),
};
const LOGPROBS = 'generationConfig.responseLogprobs[=true]';

export const GOOGLE: ConstraintLayer[] = [
  { hosts: ['google', 'vertex'], adapters: NATIVE, constraints: native },
  {
    hosts: ['vertex'],
    adapters: NATIVE,
    // Vertex has a `Schema` message of its own, with more fields.
    constraints: [
      { ...keyword(REFUSED_KEYWORDS), outcome: 'possibly-refused' },
      { ...otherKeyword, except: new RegExp(`${KEYWORD.source}|^(?:additional_?properties|\\$ref|\\$defs)$`, 'i') },
    ],
  },
  {
    hosts: ['google'],
    adapters: NATIVE,
    constraints: [
      {
        id: 'logprobs-streaming',
        fault: 'unsupportedWhenStreaming',
        at: LOGPROBS,
        condition: 'streaming',
        outcome: 'possibly-refused',
        wording: /LogProbs is not supported in streaming mode/,
        source: RECORDED.genai,
      },
      {
        id: 'penalties',
        fault: 'unsupportedField',
        at: 'generationConfig.presencePenalty|frequencyPenalty[:filled]',
        outcome: 'possibly-refused',
        wording: /Penalty is not enabled/,
        source: '@ai-sdk/google 4.0.137',
      },
    ],
  },
  {
    hosts: ['google'],
    models: /^gemini-(?:2-5|[34]|(?:flash|flash-lite|pro)$)/,
    adapters: NATIVE,
    constraints: [
      {
        id: 'logprobs',
        fault: 'unsupportedField',
        at: LOGPROBS,
        outcome: 'possibly-refused',
        wording: /Logprobs is not (?:enabled|supported) for/,
        source: RECORDED.genai,
      },
    ],
  },
  {
    hosts: ['google'],
    adapters: CHAT,
    constraints: [
      {
        id: 'chat-field',
        fault: 'unsupportedField',
        at: 'store|metadata|reasoning|top_k',
        wording: /Unknown name .{1,3}(?:store|metadata|reasoning|top_k)/,
        source: github('liliMozi/openhanako/issues/394'),
      },
      {
        id: 'unknown-field',
        fault: 'unknownField',
        at: '$unknownField',
        when: '$rawBody',
        outcome: 'possibly-refused',
        source: github('liliMozi/openhanako/issues/394'),
      },
    ],
  },
  {
    hosts: ['google'],
    models: /^gemini-3/,
    adapters: NATIVE,
    constraints: [
      {
        id: 'mixed-tools',
        fault: 'mixedTools',
        at: 'tools.*.googleSearch|googleMaps|urlContext|codeExecution|fileSearch',
        when: '$function',
        unless: 'toolConfig.includeServerSideToolInvocations[=true]',
        use: 'toolConfig.includeServerSideToolInvocations',
        outcome: 'possibly-refused',
        wording: /enable tool_config\.include_server_side_tool_invocations/,
        source: github('Pretend-to/mio-chat-backend/issues/30'),
      },
    ],
  },
  {
    hosts: ['google'],
    models: /^gemma-3/,
    adapters: NATIVE,
    constraints: [
      {
        id: 'system',
        fault: 'unsupportedField',
        at: 'systemInstruction',
        outcome: 'possibly-refused',
        wording: /Developer instruction is not enabled/,
        source: github('0xPlaygrounds/rig/issues/788'),
      },
    ],
  },
  { models: /^gemini-2-[05]-/, adapters: NATIVE, constraints: [JSON_WITH_TOOLS] },
  {
    models: /^gemini-(?:3-[678]-flash|3-5-flash-lite)$/,
    constraints: [
      {
        id: 'prefill',
        fault: 'prefill',
        at: ['contents.-1[role=model][!parts.*.functionCall]', 'messages.-1[role=assistant][!tool_calls]'],
        outcome: 'possibly-refused',
        wording: /ending with a model turn/,
        source: github('anomalyco/opencode/issues/47034'),
      },
    ],
  },
];
