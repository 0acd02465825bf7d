import { WORKSPACE_FILE } from '../../config/file-names';
import type { RuleDoc } from '../engine/rule';

export const INVALID_WORKSPACE: RuleDoc = {
  code: 'invalid-workspace',
  description: 'An entry of `llm-dialect.config.json` is invalid, and is ignored. The other entries still apply.',
  exampleName: WORKSPACE_FILE,
  example: '{ "rules": { "unknown-model": "of" } }',
};
