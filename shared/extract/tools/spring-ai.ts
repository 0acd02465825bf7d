// Spring AI's properties, in `application.yml` or `application.properties`.
import { foldCase } from '../../base/did-you-mean';
import { defineMessages } from '../../base/message';
import type { CallSite } from '../../calls/call-site';
import type { AdapterId } from '../../protocols/registry';
import type { NodePath } from '../../syntax/node-path';
import type { ExtractContext, Extractor } from '../extractor';
import { option, word, wordInAnyCase } from '../keywords';
import { keysOf, type OptionNames, type OptionTable, optionPathsOf } from '../option-tables';
import { CHAT } from './providers';
import { hostSetting, modelSetting, settingsCallSite } from './settings-call';

const messages = defineMessages('spring-ai', {
  mayBeReplaced: 'Another profile or the application’s code may replace this option.',
});

interface Starter {
  /** Its properties' prefix after `spring.ai`. */
  prefix: string;
  dialect: string;
  adapter: AdapterId;
  sends: OptionTable[];
}

const kebabNames = (fields: string, parent = ''): OptionNames =>
  Object.fromEntries(fields.split(' ').map((field) => [parent + field, field.replaceAll('_', '-')]));

const COMMON = 'temperature top_p presence_penalty frequency_penalty max_tokens';
const CHAT_OPTIONS: OptionTable[] = [{ names: kebabNames(COMMON) }];
const OPENAI: OptionTable[] = [
  { path: 'extra-body' },
  { names: kebabNames(`${COMMON} n max_completion_tokens reasoning_effort`) },
];
const ANTHROPIC: OptionNames = {
  ...kebabNames('temperature top_p top_k max_tokens'),
  'thinking.budget_tokens': 'thinking.budget-tokens',
  'thinking.type': 'thinking.type',
};
const GEMINI: OptionNames = {
  'generationConfig.temperature': 'temperature',
  'generationConfig.topP': 'top-p',
  'generationConfig.maxOutputTokens': 'max-output-tokens',
  'generationConfig.thinkingConfig.thinkingBudget': 'thinking-budget',
  'generationConfig.thinkingConfig.thinkingLevel': 'thinking-level',
};
const DASHSCOPE = kebabNames('temperature top_p max_tokens enable_thinking thinking_budget', 'parameters.');

const STARTERS: Starter[] = [
  { prefix: 'openai', dialect: 'openai', adapter: CHAT, sends: OPENAI },
  { prefix: 'anthropic', dialect: 'anthropic', adapter: 'anthropic-messages', sends: [{ names: ANTHROPIC }] },
  { prefix: 'google.genai', dialect: 'google', adapter: 'gemini', sends: [{ names: GEMINI }] },
  { prefix: 'vertex.ai.gemini', dialect: 'vertex', adapter: 'gemini', sends: [{ names: GEMINI }] },
  { prefix: 'dashscope', dialect: 'qwen', adapter: 'dashscope', sends: [{ names: DASHSCOPE }] },
  { prefix: 'deepseek', dialect: 'deepseek', adapter: CHAT, sends: CHAT_OPTIONS },
  { prefix: 'minimax', dialect: 'minimax', adapter: CHAT, sends: CHAT_OPTIONS },
  { prefix: 'mistralai', dialect: 'mistral', adapter: CHAT, sends: CHAT_OPTIONS },
  { prefix: 'moonshot', dialect: 'kimi', adapter: CHAT, sends: CHAT_OPTIONS },
  { prefix: 'zhipuai', dialect: 'glm', adapter: CHAT, sends: CHAT_OPTIONS },
];

const OPTIONS = STARTERS.flatMap(({ sends }) => optionPathsOf(sends));

/** Spring takes a key in any case, and a key with dots in place of nested ones. */
function propertyAt(object: NodePath | undefined, path: string): NodePath | undefined {
  const wanted = foldCase(path);
  for (const member of object?.members ?? []) {
    const key = foldCase(member.key);
    const rest = wanted.startsWith(`${key}.`) ? keysOf(path).slice(keysOf(key).length).join('.') : undefined;
    const found = rest === undefined ? key === wanted && member : propertyAt(member, rest);
    if (found && found.scalar !== null) return found;
  }
  return undefined;
}

function callSiteOf(
  config: NodePath,
  { prefix, dialect, ...starter }: Starter,
  { matrix, findsBareCalls }: ExtractContext,
): CallSite | undefined {
  const property = (path: string): NodePath | undefined => propertyAt(config, `spring.ai.${prefix}.${path}`);
  // Version 2 has the options in `chat` itself.
  const root = property('chat.options') ?? property('chat');
  const model = propertyAt(root, 'model');
  if (!root || !model || !(findsBareCalls || OPTIONS.some((path) => propertyAt(root, path)))) return undefined;
  const host = hostSetting(property('chat.base-url') ?? property('base-url'), matrix.dialect(dialect), matrix);
  const call = { ...starter, root, host, model: modelSetting(model), caveat: messages.mayBeReplaced() };
  return settingsCallSite(call, matrix);
}

export const springAi: Extractor = {
  id: 'spring-ai',
  languages: ['yaml', 'properties'],
  keywords: [[word('spring'), word('chat'), option(wordInAnyCase(...OPTIONS))]],
  leavesRest: true,
  object: (object, context) =>
    object.parent || !object.members.some(({ key }) => keysOf(key)[0] === 'spring')
      ? undefined
      : STARTERS.flatMap((starter) => callSiteOf(object, starter, context) ?? []),
};
