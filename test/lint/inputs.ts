// Parts of configs and requests that the rules' tests share.

/** `dialect model [adapter]`. */
export function configOf(target: string, rest: object) {
  const [dialect, model, adapter] = target.split(' ');
  return { adapter, dialect, model, ...rest } as never;
}
export const [RESPONSES, MESSAGES] = ['openai-responses', 'anthropic-messages'];
export const [on, off] = [{ mode: 'enabled' }, { mode: 'disabled' }];
export const URLS = {
  deepseek: 'https://api.deepseek.com/chat/completions',
  deepseekResponses: 'https://api.deepseek.com/responses',
  kimi: 'https://api.moonshot.cn/v1/chat/completions',
  qwen: 'https://dashscope.aliyuncs.com/compatible-mode/v1/chat/completions',
  qwenUs: 'https://dashscope-us.aliyuncs.com/compatible-mode/v1/chat/completions',
  qwenResponses: 'https://dashscope.aliyuncs.com/compatible-mode/v1/responses',
  dashscope: 'https://dashscope.aliyuncs.com/api/v1/services/aigc/text-generation/generation',
  interactions: 'https://generativelanguage.googleapis.com/v1beta/interactions',
  openrouter: 'https://openrouter.ai/api/v1/chat/completions',
  cerebras: 'https://api.cerebras.ai/v1/chat/completions',
  minimax: 'https://api.minimaxi.com/v1/chat/completions',
  openai: 'https://api.openai.com/v1/chat/completions',
  responses: 'https://api.openai.com/v1/responses',
  anthropic: 'https://api.anthropic.com/v1/messages?beta=true',
  gemini: 'https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8-flash:streamGenerateContent?alt=sse',
  compatible: 'https://generativelanguage.googleapis.com/v1beta/openai/chat/completions',
  bedrock: 'https://bedrock-runtime.us-east-1.amazonaws.com/model/amazon.nova-lite-v1%3A0/converse',
  cohere: 'https://api.cohere.com/v2/chat',
  ollama: 'http://localhost:11434/api/chat',
  unknown: 'https://llm.example.test/v1/chat/completions',
  none: undefined,
};
export const user = { role: 'user', content: 'High tide?' };
export const call = (...ids: string[]) => ({
  role: 'assistant',
  tool_calls: ids.map((id) => ({ id, function: { name: 'tides' } })),
});
export const result = (id: string) => ({ role: 'tool', tool_call_id: id, content: '06:40' });
export const tools = [{ type: 'function', function: { name: 'tides' } }];
export const chat = (model: string, rest: object = {}) => ({ model, messages: [user], ...rest });
export const claude = (model: string, rest: object = {}) => chat(`claude-${model}`, { max_tokens: 9000, ...rest });
export const blocks = (role: string, ...content: object[]) => ({ role, content });
export const [use, used] = [
  { type: 'tool_use', id: 'a' },
  { type: 'tool_result', tool_use_id: 'a' },
];
export const parts = (role: string, ...list: object[]) => ({ role, parts: list });
export const [asks, geminiCall, geminiResult] = [
  parts('user', { text: 'Tide?' }),
  { functionCall: { name: 'tides' } },
  { functionResponse: { name: 'tides' } },
];
export const [item, output] = [
  { type: 'function_call', id: 'fc', call_id: 'a' },
  { type: 'function_call_output', call_id: 'a' },
];
