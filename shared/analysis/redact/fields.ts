// The fields of the protocols and of loggers. An application uses `id`, `status` or `code` too, so a name is not enough:
// most values are public only inside an object of a protocol.
import { anyOf, isLogWord, isPlain, isProseKey, isTextKey } from './vocabulary';

/** The narrowest place that a value needs to be public. */
export type Place = 'anywhere' | 'record' | 'protocol' | 'nowhere';

/** An object belongs to a protocol if its signs add up to this. */
export const SURE = 2;

/** Only the protocols, and the tools that store their calls, have these keys. */
const SURE_KEY = anyOf(`
  choices candidates contents (?:finish|stop|done)_?reason tool_?calls tool_?(?:call|use)_?id usage_?metadata prompt_?feedback
  (?:input|output|prompt|completion|total)_?tokens max_(?:output_|completion_)?tokens eval_count latencyMs base_resp
  (?:generation|inference|tool)_?config (?:message|contentBlock)(?:Start|Delta|Stop) contentBlockIndex event_type
  parentUuid spanId resourceSpans run_type lc observations response_metadata`);
/** An application may have one of these keys, but hardly two. */
const LIKELY_KEY = anyOf(
  'model messages role content parts usage inputs? outputs? prompt tools delta done object events',
);
const SURE_TYPE = anyOf(String.raw`
  (?:chat\.completion|response|thread|turn|item|interaction|step)\.[a-z_.]+ chat\.completion text_completion ping error
  (?:message|content|content_block|tool|citation|text|reasoning)[-_](?:[a-z]+-)?(?:start|delta|stop|end|available|error)
  (?:start|finish)-step tool_(?:use|result) function_call(?:_output)? stream_event response_item event_msg session_meta
  turn_context generation`);

const MEASURES = `
  (?:token_|total_token_|last_token_|server_side_tool_|tool_|copilot_)?usage(?:_?metadata|_?details|_breakdown)?
  [a-z_]*tokens?_?details tokens billed_units cache_creation server_tool_use cost_details metrics timings time_info`;
/** All numbers in these are counts, costs or times. */
const MEASURE_HOLDER = anyOf(MEASURES);
const TOOLS = `
  function function_?(?:call|response|declarations) tools? (?:invalid_)?tool_?calls? tool_?(?:use|spec|choice) allowed_tools
  content_block item steps? delta custom json_?schema format payload error`;
/** `name` is a tool's under these keys. Elsewhere it may be a person's. */
const TOOL_HOLDER = anyOf(`${TOOLS} content outputs?`);
/** The keys under which an object of a protocol has more of them. */
const HOLDER = anyOf(String.raw`${MEASURES} ${TOOLS}
  choices candidates messages? contents parts? response interaction event start system system_?instruction iterations
  (?:message|contentBlock)(?:Start|Delta|Stop) reasoning(?:_details|_?content|Text)? thinking summary text annotations? citations?
  tool_?(?:result|response) executable_?code code_?execution(?:_?result)? caller logprobs top_logprobs from to trigger
  (?:incomplete|stop)_details details errors base_resp x_groq extra_content google prompt_?feedback safety_?(?:ratings|settings)
  (?:prompt|content)_filter(?:s|_results?|_offsets) hate self_harm sexual violence jailbreak protected_material_\w+
  source image(?:_url)? document video audio input_audio file (?:inline|file)_?data cache_control cachePoint
  (?:generation|inference|tool|thinking|output|function_?calling)_?config (?:stream_|prompt_cache_)?options
  (?:response_|output_|text)format structure additionalModelRequestFields context_management edits extra_body chat_template_kwargs
  include required propertyOrdering (?:response_?)?modalities
  (?:input_?|output_?|response_?|parameters_?)?(?:json_?)?schema json parameters properties \$defs definitions items
  (?:any|one|all)_?Of not prefixItems additionalProperties
  kwargs additional_kwargs response_metadata info observations attributes (?:resource|scope)?spans`);
/** As a list, each of these has a protocol's items. As an object, it has an application's data. */
const LIST_HOLDER = anyOf('input outputs? content events id');
/** These are a protocol's even without an object around them, as in a printed message. */
const LONE_HOLDER = anyOf(String.raw`errors? tool_calls \w+Exception gen_ai\..*`);
/** The keys of these are the names that a schema declares. */
const SCHEMA_MAP = anyOf(String.raw`properties \$defs definitions`);
/** The protocols leave these to the application, whatever they look like. */
const FREE_MAP = anyOf('(?:request_?|custom_)?metadata labels variables user');

const ID_KEY = anyOf(
  'id uuid parentUuid (?:(?:tool_?)?call|tool_?use|item|(?:previous_)?response|message|event|interaction)_?id',
);
const WORD_KEY = anyOf(String.raw`
  @?type (?:sub|event_|run_|traffic|tool_?|media_|(?:response_)?mime_?)type object role phase channel provider
  (?:native_)?(?:finish|stop|done|block)_?reason (?:reasoning_)?effort thinking_?(?:level|summaries) service_?tier
  (?:reasoning_|output_|response_)?format (?:response_?)?modalit(?:y|ies) model_?version (?:anthropic|cli)_version
  tool_choice verbosity include truncation think required \$ref \$schema propertyOrdering`);
/** Words that are a protocol's only in one of its objects, as `holder.key`. */
const WORD_PATH = anyOf(String.raw`
  (?:errors?|detail)\.(?:code|param|status) (?:errors|(?:incomplete_|stop_)?details)\.reason reasoning\.(?:summary|context|mode)
  (?:safety\w+|stop_details|trigger)\.(?:category|threshold|probability) (?:hate|self_harm|sexual|violence)\.severity
  (?:tool_choice|\w+config|prompt_cache_options)\.mode thinking\.display \w*cache\w*\.ttl
  executable_?code\.language code_?execution_?result\.outcome`);
const NUMBER_KEY = anyOf(String.raw`
  (?:\w+_|contentBlock|start|end)?index sequence_number \w+_offset created (?:created|completed|expires)_at
  (?:max|budget|input|output|prompt|completion|total|cache|reasoning)\w*tokens \w*token_?count \w*eval_count \w+_duration
  temperature top_?[pk] min_p n seed \w+_penalty candidate_?count thinking_?budget num_(?:predict|ctx|turns) max_(?:uses|tool_calls)
  \w*logprobs? (?:exclusive)?(?:min|max)imum (?:min|max)(?:Length|Items|Properties) multipleOf
  total_cost_usd (?:in|out)putUsage model_context_window latencyMs lc kind type (?:finish|stop)_?reason`);
const TIME_KEY = anyOf(`
  ts @?timestamp (?:asc|create|start|end|completionStart)?_?time(?:UnixNano)? date created (?:created|completed|expires)_at`);

/** What loggers and HTTP add around a call. */
const RECORD_KEY = anyOf(`
  model(?:_?(?:name|id))? rid req (?:trace|span|parent_?span|correlation)[-_.]?id content-(?:type|length) (?:content|transfer)-encoding`);
const RECORD_NUMBER_KEY = anyOf('level attempts? retry (?:duration|elapsed|latency)(?:_?ms)?');
/** No application has these names for data of its own. */
const UNIQUE_KEY = anyOf(String.raw`
  (?:[a-z]+[-_]){0,2}req(?:uest)?[-_.]?id (?:x|anthropic)-ratelimit-[a-z-]+ retry-after(?:-ms)? x-amzn-errortype provider_name
  gen_ai\.(?:system|(?:operation|provider)\.name|usage\.\w+|(?:request|response)\.(?:model|id|finish_reasons|max_tokens))
  (?:gen_ai|llm)\.[\w.]+\.(?:role|finish_reason) llm\.(?:model_name|token_count\.[\w.]+)`);
const STATE_KEY = anyOf(
  '(?:sub)?type role level(?:name)? severity method stream event (?:http_?)?status(?:_?code)? code',
);
const STATE = anyOf(String.raw`
  [1-5]\d\d 0 completed? incomplete in_progress queued cancell?ed requires_action searching generating interpreting success
  user assistant system tool result summary init start finish abort message default`);

const TIME = /^(?:20\d\d-\d\d-\d\d[T ][\d:.,+Z-]+|1\d{9}[\d.]*)$/;
const NUMBER = /^[\d.]+$/;
/** An error's code where it has no object of its own: `rate_limit_exceeded`, `Throttling.RateQuota`. */
const ERROR_CODE = /^(?:[a-z]+(?:[-_][a-z]+)+|(?:[A-Z][a-z]+\.?){2,8})$/;

export const isSchemaMap = (key: string): boolean => SCHEMA_MAP.test(key);
export const isFreeMap = (key: string): boolean => FREE_MAP.test(key);
export const isLoneHolder = (key: string): boolean => LONE_HOLDER.test(key);
export const isHolder = (holder: string, key: string, isList: boolean): boolean =>
  HOLDER.test(key) ||
  (isList ? LIST_HOLDER.test(key) : key === 'content' && /^(?:candidates|message|delta)$/.test(holder));

export const signOfKey = (key: string): number => (SURE_KEY.test(key) ? SURE : LIKELY_KEY.test(key) ? 1 : 0);
export const isSureType = (key: string, value: string): boolean =>
  (key === 'type' || key === 'object') && SURE_TYPE.test(value);

const KEYS = [SURE_KEY, LIKELY_KEY, HOLDER, ID_KEY, WORD_KEY, TIME_KEY, RECORD_KEY, UNIQUE_KEY, STATE_KEY];

/** A key that says nothing about a user, wherever it stands. */
export const isKnownKey = (key: string): boolean =>
  KEYS.some((keys) => keys.test(key)) ||
  isTextKey(key) ||
  isProseKey(key) ||
  isLogWord(key) ||
  /^(?:name|key|value|token|metadata|user)$/.test(key);

function placeOfNumber(holder: string, key: string): Place {
  if (RECORD_NUMBER_KEY.test(key)) return 'record';
  return MEASURE_HOLDER.test(holder) || NUMBER_KEY.test(key) || /status_code$/.test(key) ? 'protocol' : 'nowhere';
}

/** Where a string or a number under this key is public. */
export function placeOf(holder: string, key: string, value: string): Place {
  if (key.length > 80 || !isPlain(value)) return 'nowhere';
  if (UNIQUE_KEY.test(key) || (STATE_KEY.test(key) && (STATE.test(value) || isLogWord(value)))) return 'anywhere';
  if (RECORD_KEY.test(key) || (TIME_KEY.test(key) && TIME.test(value))) return 'record';
  if (key === 'event' && SURE_TYPE.test(value)) return 'anywhere';
  if (key === 'code' && ERROR_CODE.test(value)) return 'record';
  if (key === 'code' && /^\d{1,5}$/.test(value)) return 'protocol';
  // An application's errors look like a provider's, but only the former have an id or a token for a code.
  if (/^errors?$/i.test(holder) && (key === 'id' || (key === 'code' && !/^[\w.-]+$/.test(value)))) return 'nowhere';
  if (ID_KEY.test(key) || WORD_KEY.test(key) || WORD_PATH.test(`${holder}.${key}`)) return 'protocol';
  if (key === 'name' && TOOL_HOLDER.test(holder)) return 'protocol';
  return NUMBER.test(value) ? placeOfNumber(holder, key) : 'nowhere';
}
