import { forModels, jsonSchema, onChat, textOnly, unknownField } from './host-common';
import { stopCount, toolCount, wordJson } from './openai-common';
import { openObject, optionalProperty } from './openai-schemas';
import { type Constraint, type ConstraintLayer, doubtful, github, names, RECORDED } from './types';

const GROQ_SDK = 'groq-sdk 1.6.0';

const toolType: Constraint = {
  id: 'tool-type',
  fault: 'toolType',
  at: 'tools.*.type',
  except: names('function mcp browser_search code_interpreter'),
  wording: /tools\[\d+\]\.type must be one of/,
  source: RECORDED.genai,
};

export const GROQ: ConstraintLayer[] = [
  onChat(
    'groq',
    toolCount,
    stopCount,
    {
      id: 'replayed-reasoning',
      fault: 'replayedReasoning',
      at: '$turn.reasoning_content',
      outcome: 'possibly-refused',
      wording: /reasoning_content'? is unsupported/,
      source: github('janhq/jan/issues/8136'),
    },
    {
      id: 'json-with-tools',
      fault: 'exclusiveFields',
      at: 'response_format[type=json_object|json_schema]',
      when: '$function',
      use: 'tools',
      outcome: 'possibly-refused',
      wording: /cannot be combined with tool\/function calling/,
      source: github('vercel/ai/pull/16540'),
    },
    toolType,
    {
      id: 'format-schema',
      fault: 'missingMember',
      at: 'response_format.json_schema[!schema]',
      use: 'schema',
      wording: /json schema is required/,
      source: RECORDED.genai,
    },
    {
      id: 'chat-field',
      fault: 'unsupportedField',
      at: 'logprobs|logit_bias[:filled]',
      outcome: 'possibly-refused',
      wording: /`(?:logprobs|logit_bias)` is not supported/,
      source: GROQ_SDK,
    },
    {
      id: 'choices',
      fault: 'unsupportedValue',
      at: 'n',
      except: ['1'],
      wording: /'n' : number must be at most 1/,
      source: GROQ_SDK,
    },
    { id: 'media', fault: 'textOnly', at: '$audio|$video|$file', outcome: 'possibly-refused', source: GROQ_SDK },
    unknownField(
      'citation_options compound_custom disable_tool_validation documents exclude_domains include_domains search_settings',
      GROQ_SDK,
    ),
    doubtful(wordJson),
    doubtful(openObject),
    doubtful(optionalProperty),
  ),
  forModels('groq', /^(?:compound|gpt-oss|llama-3|qwen3-32b|kimi-k2)/, doubtful(textOnly, RECORDED.genai)),
  forModels('groq', /^(?:compound|llama-3|qwen3-32b)/, doubtful(jsonSchema, RECORDED.genai)),
  forModels(
    'groq',
    /^compound/,
    {
      id: 'tools',
      fault: 'noTools',
      at: 'tools[*.function]',
      wording: /`tool calling` is not supported/,
      source: RECORDED.genai,
    },
    { ...doubtful(toolType), except: ['function', 'mcp'] },
  ),
];
