// The `env` of Claude Code's `settings.json`, with which people point it at other hosts.
import { defineMessages } from '../../base/message';
import type { CallSite } from '../../calls/call-site';
import type { Extractor } from '../extractor';
import { key, option } from '../keywords';
import type { OptionTable } from '../option-tables';
import { hostSetting, modelSetting, settingsCallSite } from './settings-call';

const messages = defineMessages('claude-code', {
  mayAdapt: 'Claude Code may drop or change the option instead, depending on its version and on the model.',
});

const BASE_URL = 'ANTHROPIC_BASE_URL';
const [LIMIT, BUDGET, EFFORT] = ['CLAUDE_CODE_MAX_OUTPUT_TOKENS', 'MAX_THINKING_TOKENS', 'CLAUDE_CODE_EFFORT_LEVEL'];
const CLOUDS = {
  CLAUDE_CODE_USE_BEDROCK: 'bedrock',
  CLAUDE_CODE_USE_VERTEX: 'vertex',
  CLAUDE_CODE_USE_FOUNDRY: 'azure',
};
const SENDS: OptionTable[] = [
  { names: { max_tokens: LIMIT, 'thinking.budget_tokens': BUDGET, 'output_config.effort': EFFORT } },
];
/** These ask for no thinking, or for the model's default, and are never sent. */
const UNSENT = ['', '0', 'auto', 'unset'];

export const claudeCodeSettings: Extractor = {
  id: 'claude-code',
  languages: ['json'],
  keywords: [[key('env'), option(key(BASE_URL, LIMIT, BUDGET, EFFORT))]],
  leavesRest: true,
  object(settings, { matrix, findsBareCalls }): CallSite[] | undefined {
    const root = settings.get('env');
    const model = root?.get('ANTHROPIC_MODEL') ?? settings.get('model');
    const hasOption = [BASE_URL, LIMIT, BUDGET, EFFORT].some((name) => root?.get(name));
    if (!root || !model || !(hasOption || findsBareCalls)) return undefined;
    const isSet = (name: string): boolean => !UNSENT.includes(String(root.get(name)?.scalar ?? ''));
    const cloud = Object.entries(CLOUDS).find(([flag]) => isSet(flag))?.[1];
    const baseUrl = cloud ? undefined : root.get(BASE_URL);
    const host = hostSetting(baseUrl, matrix.dialect(cloud ?? 'anthropic'), matrix);
    const call = { root, host, baseUrl, model: modelSetting(model), sends: SENDS, caveat: messages.mayAdapt() };
    const site = settingsCallSite({ ...call, adapter: 'anthropic-messages' }, matrix);
    const layers = site?.layers.map((layer) => ({ ...layer, skips: (name: string) => !isSet(name) }));
    // It keeps the budget below the output limit, and decides on thinking by itself.
    return site && layers && [{ ...site, layers, addsOptions: true }];
  },
};
