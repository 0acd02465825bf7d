// Where each protocol keeps the things that constraints are about. A selector names one as `$tool`.

import type { AdapterId } from '../../protocols/registry';
import type { Selector } from '../../syntax/select';

export type RequestPlace =
  /** A tool of any type. */
  | 'tool'
  /** The object with a function tool's name. */
  | 'function'
  | 'toolSchema'
  | 'strictFunction'
  | 'strictToolSchema'
  /** A schema for the answer that the vendor enforces. */
  | 'strictOutputSchema'
  /** A schema in the protocol's own subset of JSON Schema. */
  | 'typedSchema'
  | 'outputFormat'
  | 'turn'
  /** A block of a message's content, or of a tool result's. */
  | 'part'
  | 'text'
  | 'image'
  | 'audio'
  | 'video'
  | 'file'
  | 'callId'
  | 'resultId'
  /** In the order in which the prompt is cached. */
  | 'cacheMark';

type Places = Partial<Record<RequestPlace, Selector>>;

const chat: Places = {
  tool: 'tools.*',
  function: '$tool.function',
  toolSchema: '$function.parameters',
  strictFunction: '$function[strict=true]',
  strictToolSchema: '$strictFunction.parameters',
  strictOutputSchema: 'response_format.json_schema[strict=true].schema',
  outputFormat: 'response_format',
  turn: 'messages.*',
  part: '$turn.content.*',
  text: ['$turn.content[!:list]', '$part.text'],
  image: '$part[type=image_url]',
  audio: '$part[type=input_audio|audio_url]',
  video: '$part[type=video_url|video]',
  file: '$part[type=file|document_url]',
  callId: '$turn.tool_calls.*.id',
  resultId: '$turn.tool_call_id',
};

export const PLACES: Partial<Record<AdapterId, Places>> = {
  'openai-completions': chat,
  'cohere-chat': chat,
  'openai-responses': {
    function: 'tools.*[type=function]',
    toolSchema: '$function.parameters',
    strictFunction: '$function[strict=true]',
    strictToolSchema: '$strictFunction.parameters',
    strictOutputSchema: 'text.format[strict=true].schema',
    outputFormat: 'text.format',
    turn: 'input.*',
    part: ['$turn[role].content.*', '$turn[type=function_call_output].output.*'],
    text: ['instructions', 'input[!:list]', '$turn.content|output[!:list]', '$part.text'],
    image: '$part[type=input_image]',
    audio: '$part[type=input_audio]',
    file: '$part[type=input_file]',
    callId: '$turn[type=function_call|custom_tool_call].call_id',
    resultId: '$turn[type=function_call_output|custom_tool_call_output].call_id',
  },
  'anthropic-messages': {
    function: ['tools.*[!type]', 'tools.*[type=custom]'],
    toolSchema: '$function.input_schema',
    strictFunction: '$function[strict=true]',
    strictToolSchema: '$strictFunction.input_schema',
    strictOutputSchema: '$outputFormat.schema',
    outputFormat: ['output_config.format', 'output_format'],
    turn: 'messages.*',
    part: ['$turn.content.*', '$turn.content.*[type=tool_result].content.*'],
    image: '$part[type=image]',
    file: '$part[type=document]',
    callId: '$part[type=tool_use].id',
    resultId: '$part[type=tool_result].tool_use_id',
    cacheMark: ['tools.*.cache_control', 'system.*.cache_control', '$turn.content.*.cache_control', 'cache_control'],
  },
  gemini: {
    function: ['tools.*.functionDeclarations.*', 'tools.functionDeclarations.*'],
    toolSchema: '$function.parameters',
    typedSchema: ['$toolSchema', 'generationConfig.responseSchema'],
    turn: 'contents.*',
    part: '$turn.parts.*',
  },
  'bedrock-converse': {
    function: 'toolConfig.tools.*.toolSpec',
    toolSchema: '$function.inputSchema.json',
    strictFunction: '$function[strict=true]',
    strictToolSchema: '$strictFunction.inputSchema.json',
    turn: 'messages.*',
    part: ['$turn.content.*', '$turn.content.*.toolResult.content.*'],
    image: '$part[image]',
    audio: '$part[audio]',
    video: '$part[video]',
    file: '$part[document]',
    callId: '$part.toolUse.toolUseId',
    resultId: '$part.toolResult.toolUseId',
    cacheMark: ['toolConfig.tools.*.cachePoint', 'system.*.cachePoint', '$part.cachePoint'],
  },
};
