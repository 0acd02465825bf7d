import { openObject, validSchema } from './openai';
import { anyKey, CONVERSE, type Constraint, type ConstraintLayer, github, MESSAGES, modelsOf, names, RECORDED, STRICT, wherever } from './types';

const SDK = '@anthropic-ai/sdk 1.25.0';
const CLAUDE = /^claude-/;
const BOUNDS = github('laravel/ai/issues/715');

/** These hold for Claude in any protocol. */
const schemas: Constraint[] = [
  ...validSchema,
  { id: 'tool-root', fault: 'rootNotObject', at: '$toolSchema[!type=object]', use: { type: 'object' }, wording: /input_schema(?:\.type: (?:Field required|Input should be)|: Input does not match)/, source: RECORDED.rig },
  { id: 'root-keyword', fault: 'rootKeyword', at: '$toolSchema[type=object].anyOf|oneOf|allOf', wording: /does not support oneOf, allOf, or anyOf at the top level/, source: github('windoze95/cantinarr/issues/497') },
  { id: 'property-name', fault: 'propertyName', at: '$toolSchema.properties.~', of: 'key', except: /^[\w.-]{1,64}$/, outcome: 'possibly-refused', wording: /Property keys should match pattern/, source: github('decocms/studio/pull/6874') },
  { ...openObject, source: RECORDED.genai },
  { id: 'strict-bound', fault: 'strictKeyword', at: `${STRICT}.**.minimum|maximum`, wording: /type, propert(?:y|ies) '?(?:minimum|maximum)/, source: BOUNDS },
  { id: 'strict-keyword', fault: 'strictKeyword', at: `${STRICT}.**.${anyKey('exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength maxItems uniqueItems minProperties maxProperties propertyNames patternProperties')}`, outcome: 'possibly-refused', wording: /For '\w+' type, propert(?:y|ies) .{1,80} not supported/, source: BOUNDS },
  { id: 'strict-min-items', fault: 'strictValue', at: `${STRICT}.**.minItems[!=0|1]`, outcome: 'possibly-refused', wording: /'minItems' values other than 0 or 1/, source: BOUNDS },
  { id: 'strict-one-of', fault: 'strictUnion', at: `${STRICT}.**.oneOf`, use: 'anyOf', outcome: 'possibly-refused', wording: /Schema type 'oneOf' is not supported/, source: SDK },
  { id: 'strict-format', fault: 'strictValue', at: `${STRICT}.**[type=string].format`, except: names('date-time time date duration email hostname uri ipv4 ipv6 uuid'), outcome: 'possibly-refused', wording: /format '[\w-]+' is not supported/, source: SDK },
  { id: 'strict-untyped', fault: 'untypedSchema', at: [`${STRICT}.**.properties.~[:boolean]`], wording: /property 'properties' is not supported/, source: RECORDED.rig },
  { id: 'strict-cycle', fault: 'recursiveSchema', at: `${STRICT}.**.$ref[:recursive]`, wording: /Circular reference detected/, source: RECORDED.rig },
  { id: 'strict-external-ref', fault: 'externalRef', at: `${STRICT}.**.$ref`, except: /^#/, outcome: 'possibly-refused', source: SDK },
  { id: 'strict-optional-count', fault: 'tooManyOptional', at: `${STRICT}.**.properties.~[:optional]`, max: 24, wording: /too many optional parameters/, source: RECORDED.rig },
  { id: 'strict-union-count', fault: 'tooManyUnions', at: [`${STRICT}.**.properties.~[type:list]`, `${STRICT}.**.properties.~[anyOf]`], max: 16, wording: /too many parameters with union types/, source: RECORDED.rig },
  { id: 'strict-tool-count', fault: 'tooManyStrictTools', at: '$strictFunction[!defer_loading=true]', max: 20, wording: /Too many strict tools/, source: RECORDED.rig },
  { id: 'tool-name', fault: 'toolName', at: '$function.name', except: /^[\w-]{1,128}$/, use: 128, wording: /tools\.\d+\.(?:custom\.)?name: String should/, source: github('anthropics/claude-code/issues/467') },
  { id: 'repeated-tool', fault: 'repeatedToolName', at: '$function.name', isRepeated: true, wording: /Tool names must be unique/, source: github('winfunc/opcode/issues/351') },
];

const REPEATED_ID = /`?tool_use`? ids must be unique/;

const cacheMarks: Constraint[] = [
  { id: 'cache-mark-count', fault: 'tooManyCacheMarks', at: '$cacheMark', max: 4, wording: /A maximum of 4 blocks with cache_control/, source: github('VicBilibily/GCMP/issues/370') },
  { id: 'cache-mark-order', fault: 'cacheOrder', at: '$cacheMark', order: { earlier: '[!ttl=1h]', later: 'ttl[=1h]' }, wording: /must not come after a ttl='5m'/, source: github('headroomlabs-ai/headroom/issues/2939') },
];

const messages: Constraint[] = [
  ...cacheMarks,
  { id: 'tool-shape', fault: 'toolShape', at: ['$function[!input_schema]', 'tools.*[type=function]'], use: 'input_schema', wording: /input_schema: Field required|Input tag 'function' found/, source: SDK },
  { id: 'blank-text', fault: 'blankText', at: ['$turn[role=user].content.*[type=text][text:blank]', '$turn[role=assistant][!:last].content.*[type=text][text=]'], wording: /text content blocks must (?:be non-empty|contain non-whitespace)/, source: github('anthropics/claude-code/issues/62396') },
  // Claude itself writes a block of line breaks before a tool call.
  { id: 'blank-reply-text', fault: 'blankText', at: ['system.*[text:blank]', '$turn[role=assistant].content[!*.type=tool_use|server_tool_use|thinking].*[type=text][text:blank]'], outcome: 'possibly-refused', source: github('anthropics/claude-code/issues/62396') },
  { id: 'empty-message', fault: 'emptyMessage', at: ['$turn[role=user].content[:blank]', '$turn[role=user].content[:list][!*]'], wording: /messages must have non-empty content/, source: github('anthropics/claude-code/issues/6774') },
  { id: 'empty-reply', fault: 'emptyMessage', at: ['$turn[role=assistant][!:last].content[:blank]', '$turn[role=assistant][!:last].content[:list][!*]'], outcome: 'possibly-refused', wording: /all messages must have non-empty content/, source: github('anthropics/claude-code/issues/6774') },
  { id: 'no-messages', fault: 'noMessages', at: 'messages[:list][!*]', when: '$rawBody', unless: 'thread|resumption', outcome: 'possibly-refused', wording: /at least one message is required/, source: SDK },
  { id: 'prefill-space', fault: 'trailingSpace', at: ['messages.-1[role=assistant].content', 'messages.-1[role=assistant].content.-1.text'], matching: /\S\s+$/, unless: 'resumption', wording: /final assistant content cannot end with trailing whitespace/, source: github('tailcallhq/forgecode/issues/1872') },
  { id: 'call-id', fault: 'callId', at: '$callId', except: /^[\w-]+$/, use: 64, wording: /tool_use(?:\.|_)id: String should match pattern/, source: github('maximhq/bifrost/issues/5097') },
  { id: 'repeated-id-in-turn', fault: 'repeatedCallId', within: '$turn', at: 'content.*[type=tool_use].id', isRepeated: true, wording: REPEATED_ID, source: github('NachoSEO/claudegram/issues/12') },
  // Reports from six projects, yet recordings show it accepted.
  { id: 'repeated-id', fault: 'repeatedCallId', at: '$callId', isRepeated: true, outcome: 'possibly-refused', wording: REPEATED_ID, source: github('NVIDIA-NeMo/Switchyard/issues/502') },
  { id: 'call-input', fault: 'inputNotObject', at: '$part[type=tool_use].input[!:object]', wording: /tool_use\.input: Input should be (?:a valid dictionary|an object)/, source: SDK },
  { id: 'result-order', fault: 'resultAfterText', at: '$turn.content.*[type=tool_result][<.type=text|image|document]', outcome: 'possibly-refused', wording: /Did not find \d+ `tool_result` block/, source: SDK },
  { id: 'chat-part', fault: 'foreignPart', at: `$part.type[=${anyKey('image_url input_text output_text input_image input_audio input_file file video_url audio video')}]`, wording: /Input tag '(?:image_url|input_\w+|output_text|file|audio|video\w*)' found/, source: SDK },
  { id: 'chat-message-field', fault: 'messageField', at: '$turn.tool_calls|tool_call_id|name|reasoning_content|cache_control', outcome: 'possibly-refused', wording: /messages\.\d+\.\w+: Extra inputs are not permitted/, source: SDK },
  { id: 'image-type', fault: 'imageType', at: '$image.source.media_type', except: /^image\/(?:jpeg|png|gif|webp)$/, wording: /media_type: Input should be 'image\/jpeg'/, source: SDK },
  { id: 'file-type', fault: 'fileType', at: '$file.source[type=base64].media_type', except: ['application/pdf'], outcome: 'possibly-refused', wording: /media_type: Input should be 'application\/pdf'/, source: SDK },
  { id: 'chat-field', fault: 'unsupportedField', at: '$unknownField', of: 'key', matching: /^(?:n|seed|user|store|stream_options|parallel_tool_calls|logprobs|logit_bias|(?:presence|frequency)_penalty)$/, wording: /(?:^|: )\w+: Extra inputs are not permitted/, source: SDK },
  { id: 'chat-stop', fault: 'otherName', at: '$unknownField', of: 'key', matching: /^stop$/, use: 'stop_sequences', source: SDK },
  { id: 'chat-format', fault: 'otherName', at: '$unknownField', of: 'key', matching: /^response_format$/, use: 'output_config.format', source: SDK },
  { id: 'between-tools-effort', fault: 'effortTooHigh', at: 'output_config.effort[=xhigh|max]', when: 'thinking.type[=between_tools]', use: 'high', outcome: 'possibly-refused', source: '@ai-sdk/anthropic 4.0.129' },
];

const beta = (at: string, text: string, use: string, source = SDK): Constraint => ({ id: `beta-${text}`, fault: 'missingBeta', at, lacksHeader: { name: 'anthropic-beta', text }, use, outcome: 'possibly-refused', wording: new RegExp(`${/^\w+/.exec(at)?.[0]}: Extra inputs are not permitted`), source });

const contextManagement = beta('context_management[edits.*.type~clear_]', 'context-management', 'context-management-2025-06-27', github('anthropics/claude-code/issues/14135'));
const compaction = beta('context_management[edits.*.type~compact]', 'compact', 'compact-2026-01-12');

export const ANTHROPIC: ConstraintLayer[] = [
  { models: CLAUDE, reach: 'known-hosts', constraints: schemas.filter(({ id }) => id === 'strict-bound' || id === 'root-keyword') },
  ...wherever('anthropic', CLAUDE, { adapters: [...MESSAGES, ...CONVERSE], constraints: schemas }),
  ...wherever('anthropic', CLAUDE, { adapters: MESSAGES, constraints: messages }),
  { models: CLAUDE, adapters: CONVERSE, constraints: cacheMarks },
  {
    hosts: ['anthropic'],
    adapters: MESSAGES,
    constraints: [
      { id: 'version-header', fault: 'missingVersion', at: '$body', lacksHeader: { name: 'anthropic-version' }, use: '2023-06-01', wording: /anthropic-version: header is required/, source: SDK },
      contextManagement,
      compaction,
      beta('mcp_servers[*]', 'mcp-client', 'mcp-client-2025-11-20'),
      beta('thread', 'message-threads', 'message-threads-2026-08-12'),
      beta('fallbacks', 'server-side-fallback', 'server-side-fallback-2026-07-01'),
      beta('resumption', 'resumption', 'resumption-2026-10-08'),
      beta('output_config.task_budget', 'task-budgets', 'task-budgets-2026-03-13'),
      { id: 'unknown-field', fault: 'unknownField', at: '$unknownField', when: '$rawBody', outcome: 'possibly-refused', source: SDK },
    ],
  },
  {
    hosts: ['vertex'],
    adapters: MESSAGES,
    constraints: [contextManagement, compaction].map((each) => ({ ...each, source: github('BerriAI/litellm/pull/22321') })),
  },
  {
    hosts: ['bedrock'],
    adapters: MESSAGES,
    constraints: [
      { id: 'body-beta', fault: 'missingBodyBeta', at: 'context_management', when: 'anthropic_version', unless: ['anthropic_beta.*[~context-management]', 'anthropic_beta.*[~compact]'], use: 'context-management-2025-06-27', outcome: 'possibly-refused', wording: contextManagement.wording, source: github('BerriAI/litellm/pull/27593') },
    ],
  },
  { models: modelsOf('claude-(?:sonnet|opus)-4.6 claude-opus-4.[78] claude-(?:sonnet|opus|fable)-5(?:.[1-6])?'), reach: 'known-hosts', constraints: [{
    id: 'prefill',
    fault: 'prefill',
    // A paused turn is sent back to be continued, and ends with a server tool's block.
    at: ['messages.-1[role=assistant][content:filled][content:string]', 'messages.-1[role=assistant][content.-1.text][!content.*.type~_tool_]'],
    unless: 'resumption|compaction|fallback_credit_token',
    wording: /does not support assistant message prefill/,
    source: github('router-for-me/CLIProxyAPI/issues/5319'),
  }] },
];
