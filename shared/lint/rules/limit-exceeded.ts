import { formatNumber } from '../../base/format';
import { MAX_DOCUMENT_SIZE, MAX_INHERITED_MEMBERS, MAX_NESTING } from '../../base/limits';
import type { RuleDoc } from '../engine/rule';

export const LIMIT_EXCEEDED: RuleDoc = {
  code: 'limit-exceeded',
  description: `The file is not checked, because it is larger than ${MAX_DOCUMENT_SIZE / 1024 / 1024} MB, is nested more than ${MAX_NESTING} levels deep, or its YAML merge keys expand to more than ${formatNumber(MAX_INHERITED_MEMBERS)} entries. In JSON Lines, the limits apply to each line.`,
  example: '',
};
