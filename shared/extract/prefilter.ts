import { DIALECTS } from '../catalog/dialects';
import { isOwnFile, isWorkspaceFile } from '../config/file-names';
import { ADAPTER_IDS } from '../protocols/registry';
import { type Language, SDK_CALL } from '../syntax/file-types';

const key = (names: string, value = ''): RegExp => new RegExp(`\\b(?:${names})\\\\?["']?\\s*:${value}`);
const oneOfIds = (ids: readonly string[]): string => `\\s*["']?(?:${ids.join('|')})(?![\\w-])`;

const MODEL = key('model|modelId');
const REQUESTS = [
  [MODEL, key('messages|input')],
  [key('contents'), /\bparts\\?["']?\s*:|enerateContent/],
  [key('messages'), /\/converse|:(?:streamR|r)awPredict|inferenceConfig/],
];
const CONFIGS = [
  [key('adapter', oneOfIds(ADAPTER_IDS))],
  [key('dialect', oneOfIds(DIALECTS.map(({ id }) => id)))],
  [MODEL, key('adapter|dialect', '\\s*[*&]')],
  [MODEL, key('openai'), key('type', oneOfIds([...ADAPTER_IDS, 'openai']))],
  [key('litellm_params')],
  [key('providers?'), key('models')],
  [/opencode\.ai/],
];

/** Each list is a set of signs that a file of this language shows together. */
const SIGNS: Record<Language, RegExp[][]> = {
  json: [...CONFIGS, ...REQUESTS],
  yaml: [...CONFIGS, ...REQUESTS],
  jsonl: REQUESTS,
  http: [...REQUESTS, [MODEL]],
  shell: [...REQUESTS, [MODEL]].map((signs) => [/\bcurl\b/, ...signs]),
  python: [[SDK_CALL]],
  javascript: [[SDK_CALL]],
};

/** A cheap look at the text, so that an unrelated file is never parsed and starts no server. */
export function mightContainCalls(text: string, filename: string, language: Language | undefined): boolean {
  if (isOwnFile(filename) || isWorkspaceFile(filename) || /\bopencode\.jsonc?$/.test(filename)) return true;
  return language !== undefined && SIGNS[language].some((signs) => signs.every((sign) => sign.test(text)));
}
