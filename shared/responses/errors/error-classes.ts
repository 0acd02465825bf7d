// What kind of fault a provider's error reports. Statuses and types mislead: an empty balance comes as 400, 403 or 429,
// and a bad key as `invalid_request_error`. So the wording decides first.
import type { ProviderError } from './provider-errors';

export type ErrorClass =
  | 'balance'
  | 'quota'
  | 'rate'
  | 'rateTooSmall'
  | 'context'
  | 'size'
  | 'key'
  | 'region'
  | 'access'
  | 'model'
  | 'filter'
  | 'generation'
  | 'busy'
  | 'request';

/** The first row that matches counts. `null`: it is known that no general advice fits. */
type Table = [ErrorClass | null, ...RegExp[]][];

/** Matched against the type, the code, the message and the details. */
const WORDINGS: Table = [
  // These quote the user's own names, which may be any word, as in "Invalid schema for function 'list_overdue'".
  [
    'request',
    /\b(?:unknown|unsupported|unrecognized) (?:request )?(?:parameter|argument|field|name)|invalid schema|extra inputs are not permitted/i,
  ],
  ['rateTooSmall', /request too large for .{0,300}per min/is],
  // Google words a limit per minute, a limit per day and a plan without the model alike, and names billing in each.
  [
    'quota',
    /\blimit: 0\b|per[ _-]?(?:day|week|month)|\b(?:daily|weekly|monthly) (?:\w+ ){0,2}(?:limit|quota)|\b[RT]PD\b/i,
  ],
  ['rate', /per[ _-]?(?:min|second)|\b(?:[RT]PM|QP[SM])\b|Throttling\.(?:Rate|Burst)/i],
  [null, /RESOURCE_EXHAUSTED.{0,40}exceeded your current quota/s, /Allocated quota exceeded/],
  // Alibaba words its limit per minute as OpenAI words an empty balance.
  ['rate', /error-code#token-limit/],
  [
    null,
    /Throttling\.AllocationQuota|usage is required|(?:organization|account) (?:has been|is|was) (?:disabled|deactivated)/i,
  ],
  ['access', /(?:organization|account) must be verified|missing scopes?:/i],
  [
    'balance',
    /insufficient[ _](?:\w+[ _])?(?:balance|credits?|funds|quota)|exceeded_current_quota|exceeded your current (?:token )?quota/i,
    /balance (?:is )?(?:too low|not enough|insufficient)|balance_exhausted|(?:more|any|out of|available|depleted your) (?:\w+ )?credits/i,
    /credits are depleted|arrearage|overdue|payment[ _]required|billing_(?:error|hard_limit|not_active)|spend(?:ing)?[ _]limit/i,
    /quota is not enough/i,
    /余额不足|余额已|欠费|请充值|无可用资源包|额度不足|额度已用[尽完]/,
  ],
  [
    'quota',
    /usage[ _]limits?\b|usage_limit_|budget_exceeded|budget has been exceeded|key limit exceeded|FreeTierOnly|free (?:tier|quota).{0,40}exhausted/i,
    /(?:使用|调用次数|[每今当]日.{0,8})(?:上限|限额)|套餐已到期/,
  ],
  [
    'key',
    /\b(?:invalid|incorrect|missing|wrong|expired|no)[ _](?:x-)?(?:api[ _-]?key|auth(?:entication|orization)?\b|(?:access|bearer) token)|InvalidApiKey/i,
    /api[ _-]?key(?: is| was| has)?[ _](?:not valid|not found|invalid|expired|missing|required|reported as leaked)|provide (?:an|your) API key/i,
    /authentication[ _](?:error|fail|token)|AuthenticationError|unauthenticated|security token .{0,40}(?:invalid|expired)|unregistered callers/i,
    /身份验证失败|[鉴授]权失败|认证失败|令牌(?:已过期|无效|验证失败)|无效的\s?(?:令牌|API)|(?:Token|密钥|API ?Key)\s?(?:非法|无效|错误|已过期)/i,
  ],
  [
    'region',
    /location is not supported|unsupported_country|not (?:available|supported) in your (?:region|country)|unsupported countries|(?:地区|区域)不(?:支持|可用)/i,
  ],
  [
    'context',
    /context[ _](?:length|window|size|limit)|(?:prompt|input) is too long|maximum prompt length|input token count.{0,40}exceeds/i,
    /exceeded model token limit|reduce the length of the messages|Range of input length|input tokens exceed|prompt exceeds max/i,
    /tokens in the prompt cannot exceed|exceed max message tokens/i,
    /(?:Prompt|输入|上下文).{0,8}(?:超长|过长|超[出过限])/i,
  ],
  ['size', /request_too_large|(?:entity|payload|body) (?:is )?too large|请求体过大/i],
  [
    'filter',
    /content[ _](?:filter|policy|management policy)|data_?inspection_?failed|inappropriate content|SensitiveContent|Content Exists Risk|considered high risk/i,
    /敏感(?:内容|信息|词)|内容(?:违规|审核|不合规)/,
  ],
  ['generation', /tool_use_failed|json_validate_failed|output_parse_failed|tool call validation failed/i],
  [
    'model',
    /model_?not_?found|invalid[ _]model\b(?!_)|unknown model|not a valid model|model identifier is invalid|model_decommissioned|end of its life/i,
    /\bmodels?\b[ /:](?:[`'"][^`'"]{1,200}[`'"] |\S{1,200} )?(?:is |was )?(?:not found|does not exist|not exist)|not_found_error.{0,12}model:/i,
    /模型不存在/,
  ],
  [
    'busy',
    /overloaded|(?:server|service|system) is (?:too )?busy|over[ _]capacity|high demand|(?:系统|服务器?)繁忙|负载已饱和|访问量过大/i,
  ],
  [
    'rate',
    /rate[ _-]?limit|too many requests|throttl|concurrency limit/i,
    /并发数?过高|频率过高|速率限制|请求(?:过多|过于频繁)|限流/,
  ],
];

/** Matched against "status type code", such as `429 rate_limit_error `, where the wording says nothing. */
const CODES: Table = [
  ['balance', /^402/],
  ['size', /^413/],
  ['key', /^401/],
  ['access', /permission|AccessDenied/i],
  // A 403 may come from a firewall, a 404 from a wrong URL, and a 429 without a known wording from an empty balance.
  [null, /^40[34]|^429|^499|forbidden|not_?found|precondition/i],
  ['busy', /^(?:50[0234]|529)|server_?error|unavailable/i],
  ['request', /^4(?:00|22)|invalid|validation/i],
];

/** Gateways report the client's fault, or their own, under a status of 500. */
const CLIENT_FAULT = /invalid|unsupported|not support|illegal|must be|require[ds]|不支持|参数|无可用渠道/i;
const MAX_MATCHED_LENGTH = 2000;

const lookUp = (table: Table, text: string): ErrorClass | null | undefined =>
  table.find(([, ...patterns]) => patterns.some((pattern) => pattern.test(text)))?.[0];

/** Gives nothing when in doubt. */
export function classifyError(
  { message, type = '', code = '', details = [] }: ProviderError,
  status: number | undefined,
): ErrorClass | undefined {
  // What the model wrote may say anything.
  const said = details.filter(({ kind }) => kind !== 'generation').map(({ value }) => value);
  const text = [type, code, message, ...said].map((part) => `${part}`.slice(0, MAX_MATCHED_LENGTH)).join(' ');
  const worded = lookUp(WORDINGS, text);
  if (worded !== undefined) return worded ?? undefined;
  const coded = lookUp(CODES, `${status ?? ''} ${type} ${code}`) ?? undefined;
  return coded === 'busy' && CLIENT_FAULT.test(message) ? undefined : coded;
}
