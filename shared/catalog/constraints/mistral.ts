import { developerRole, forModels, onChat, unknownField } from './host-common';
import { anyKey, type ConstraintLayer, doubtful, github, names, RECORDED } from './types';

const MISTRAL_SDK = '@mistralai/mistralai 2.7.0';

export const MISTRAL: ConstraintLayer[] = [
  onChat(
    'mistral',
    {
      id: 'chat-field',
      fault: 'unsupportedField',
      at: 'store',
      wording: /extra_forbidden/,
      source: github('Gitlawb/openclaude/issues/739'),
    },
    {
      id: 'other-chat-field',
      fault: 'unsupportedField',
      at: anyKey('user logit_bias verbosity modalities web_search_options safety_identifier prompt_cache_retention'),
      outcome: 'possibly-refused',
      wording: /extra_forbidden/,
      source: MISTRAL_SDK,
    },
    {
      id: 'seed',
      fault: 'otherName',
      at: 'seed',
      use: 'random_seed',
      outcome: 'possibly-refused',
      wording: /extra_forbidden/,
      source: MISTRAL_SDK,
    },
    {
      id: 'output-limit',
      fault: 'otherName',
      at: 'max_completion_tokens',
      use: 'max_tokens',
      wording: /extra_forbidden/,
      source: github('Gitlawb/openclaude/issues/739'),
    },
    unknownField(
      'random_seed prompt_mode guardrails safe_prompt document_image_limit document_page_limit',
      MISTRAL_SDK,
    ),
    {
      id: 'logprobs',
      fault: 'unsupportedField',
      at: 'logprobs[=true]',
      outcome: 'possibly-refused',
      wording: /Logprobs are not enabled for this model/,
      source: RECORDED.rig,
    },
    // The SDK's types list web search here too, but recordings show it rejected.
    {
      id: 'tool-type',
      fault: 'toolType',
      at: 'tools.*.type',
      except: names('function image_generation code_interpreter document_library connector'),
      outcome: 'possibly-refused',
      wording: /Input should be 'function'/,
      source: RECORDED.genai,
    },
    doubtful(developerRole, MISTRAL_SDK),
    {
      id: 'prefill',
      fault: 'unmarkedPrefill',
      at: 'messages.-1[role=assistant][!prefix=true][!tool_calls.*]',
      use: { prefix: true },
      outcome: 'possibly-refused',
      wording: /Expected last role User or Tool/,
      source: github('huggingface/smolagents/issues/757'),
    },
    // Many reports, but recordings show both accepted.
    {
      id: 'user-after-result',
      fault: 'userAfterResult',
      at: '$turn[role=user][<.role=tool]',
      outcome: 'harmless',
      wording: /Unexpected role 'user' after role 'tool'/,
      source: github('datapizza-labs/datapizza-ai/issues/98'),
    },
    {
      id: 'call-id',
      fault: 'nineCharacterId',
      at: '$callId',
      except: /^[a-z\d]{9}$/i,
      use: 9,
      outcome: 'harmless',
      wording: /Tool call id was .{0,80}with a length of 9/,
      source: github('nearai/ironclaw/issues/1241'),
    },
  ),
  forModels('mistral', /^(?:mi[nsx]|magi|pix|code|dev|open-mi)/, {
    id: 'audio',
    fault: 'noAudio',
    at: '$audio',
    outcome: 'possibly-refused',
    wording: /Audio input is not enabled/,
    source: RECORDED.genai,
  }),
  forModels('mistral', /^(?:voxtral|codestral|mistral-vibe-cli|open-mistral|mistral-tiny)/, {
    id: 'image',
    fault: 'noImages',
    at: '$image',
    outcome: 'possibly-refused',
    wording: /Image input is not enabled/,
    source: RECORDED.genai,
  }),
];
