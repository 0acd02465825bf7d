import { formatNumber } from '../../base/format';
import { MAX_DOCUMENT_SIZE, MAX_INHERITED_MEMBERS, MAX_NESTING } from '../../base/limits';
import { WORKSPACE_FILE } from '../../config/file-names';
import { RULES } from '../rules';
import type { RuleDoc } from './rule';

export const SYNTAX_ERROR: RuleDoc = {
  code: 'syntax-error',
  description:
    'A file that holds a config or a request is not valid JSON or YAML. The rest is still checked. Comments and trailing commas are taken in any JSON file, and an unrelated file is never reported.',
  exampleName: 'chat.llm.json',
  example: '{ "dialect": "kimi" "model": "kimi-k3" }',
};

export const LIMIT_EXCEEDED: RuleDoc = {
  code: 'limit-exceeded',
  description: `The file is not checked, as it is larger than ${MAX_DOCUMENT_SIZE / 1024 / 1024} MB, is nested more than ${MAX_NESTING} levels deep, or its YAML merge keys expand to more than ${formatNumber(MAX_INHERITED_MEMBERS)} entries. In JSON Lines, the limits hold for each line.`,
  example: '',
};

export const INVALID_WORKSPACE: RuleDoc = {
  code: 'invalid-workspace',
  description: 'An entry of `llm-dialect.config.json` has a mistake, and is left out. The other entries still apply.',
  exampleName: WORKSPACE_FILE,
  example: '{ "rules": { "unknown-model": "of" } }',
};

/** Every code that linting can give. */
export const RULE_DOCS: readonly RuleDoc[] = [...RULES, SYNTAX_ERROR, LIMIT_EXCEEDED, INVALID_WORKSPACE];

export const RULE_CODES: readonly string[] = RULE_DOCS.map(({ code }) => code);
