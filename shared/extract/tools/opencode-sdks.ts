import type { ResolvedCapabilities } from '../../catalog/matrix';
import type { Binding } from '../../protocols/binding';
import type { AdapterId } from '../../protocols/registry';
import { renamed } from '../option-tables';
import { CHAT } from './providers';

/** One provider package, which opencode hands its options to. */
export interface AiSdk {
  adapter: AdapterId;
  /** The vendor's field, to the package's name for it. */
  names: Readonly<Record<string, string>>;
  /** It copies the keys that it does not know into the request, unchanged. */
  copiesOthers?: boolean;
  /** It fills in options of its own, such as a budget. */
  addsOptions?: boolean;
}

const EFFORT = { reasoning_effort: 'reasoningEffort', 'reasoning.effort': 'reasoningEffort' };
const THINKING_CONFIG = ['thinkingBudget', 'thinkingLevel', 'includeThoughts'];

export const COMPATIBLE: AiSdk = { adapter: CHAT, names: EFFORT, copiesOthers: true };
/** A vendor's own package, which takes that vendor's fields in camel case. */
export const NATIVE: AiSdk = {
  adapter: CHAT,
  names: {
    ...EFFORT,
    'thinking.type': 'thinking.type',
    'thinking.keep': 'thinking.keep',
    enable_thinking: 'enableThinking',
    thinking_budget: 'thinkingBudget',
    preserve_thinking: 'preserveThinking',
  },
};
const OPENROUTER: AiSdk = { adapter: CHAT, names: {}, copiesOthers: true };
const OPENAI: AiSdk = {
  adapter: 'openai-responses',
  names: { ...EFFORT, 'reasoning.summary': 'reasoningSummary' },
  addsOptions: true,
};
const ANTHROPIC: AiSdk = {
  adapter: 'anthropic-messages',
  names: {
    'thinking.type': 'thinking.type',
    'thinking.budget_tokens': 'thinking.budgetTokens',
    'output_config.effort': 'effort',
  },
  addsOptions: true,
};
const GOOGLE: AiSdk = {
  adapter: 'gemini',
  names: Object.fromEntries(
    THINKING_CONFIG.map((key) => [`generationConfig.thinkingConfig.${key}`, `thinkingConfig.${key}`]),
  ),
};

/** By the end of the package's name. The first that matches counts. */
const PACKAGES: [RegExp, AiSdk][] = [
  [/\/(?:openai|responses)$/, OPENAI],
  [/\/(?:openai-compatible(?:\/chat)?|cerebras)$/, COMPATIBLE],
  [/\/anthropic(?:-compatible)?$/, ANTHROPIC],
  [/\/google$/, GOOGLE],
  [/openrouter/, OPENROUTER],
  [/\/(?:chat|xai|groq|mistral|deepseek|alibaba|moonshotai)$/, NATIVE],
];

export const sdkNamed = (name: string): AiSdk | undefined =>
  PACKAGES.find(([pattern]) => pattern.test(name.replace(/@[\d.]+$/, '')))?.[1];

const BUILT_IN_IDS: [sdk: AiSdk, ids: string][] = [
  [COMPATIBLE, 'deepseek'],
  [COMPATIBLE, 'moonshotai moonshotai-cn'],
  [ANTHROPIC, 'kimi-for-coding'],
  [COMPATIBLE, 'alibaba alibaba-coding-plan alibaba-coding-plan-cn alibaba-token-plan alibaba-token-plan-cn'],
  // Some versions turn thinking on by themselves here.
  [{ ...COMPATIBLE, addsOptions: true }, 'alibaba-cn'],
  [COMPATIBLE, 'zai zai-coding-plan zhipuai zhipuai-coding-plan'],
  [ANTHROPIC, 'minimax minimax-cn minimax-coding-plan minimax-cn-coding-plan'],
  [OPENAI, 'openai'],
  [ANTHROPIC, 'anthropic'],
  [GOOGLE, 'google'],
  [NATIVE, 'xai'],
  [NATIVE, 'groq'],
  [NATIVE, 'mistral'],
  [COMPATIBLE, 'cerebras'],
  [OPENROUTER, 'openrouter'],
];

/** The package of each of opencode's built-in providers, where it is known. The catalogue says which host each is. */
export const BUILT_IN = new Map(BUILT_IN_IDS.flatMap(([sdk, ids]) => ids.split(' ').map((id) => [id, sdk] as const)));

/** The packages write Gemini's levels in lower case, where the protocol has them in upper case. */
export function optionBindings({ names }: AiSdk, capabilities: ResolvedCapabilities): Binding[] {
  return renamed(capabilities, names).map((binding) =>
    binding.setting === 'effort' ? { ...binding, values: undefined } : binding,
  );
}
