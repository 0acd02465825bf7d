import type { Rule, RuleDoc } from '../engine/rule';
import { rule as baseUrlMismatch } from './base-url-mismatch';
import { rule as budgetOutOfRange } from './budget-out-of-range';
import { rule as cannotDisableThinking } from './cannot-disable-thinking';
import { rule as cannotEnableThinking } from './cannot-enable-thinking';
import { rule as conflictingOptions } from './conflicting-options';
import { rule as deprecatedField } from './deprecated-field';
import { rule as droppedOption } from './dropped-option';
import { rule as effortAlias } from './effort-alias';
import { rule as fixedOption } from './fixed-option';
import { rule as forcedTool } from './forced-tool';
import { rule as foreignField } from './foreign-field';
import { rule as ignoredField } from './ignored-field';
import { rule as ignoredSampling } from './ignored-sampling';
import { rule as inactiveOption } from './inactive-option';
import { rule as invalidMessage } from './invalid-message';
import { rule as invalidSchema } from './invalid-schema';
import { rule as invalidTool } from './invalid-tool';
import { rule as invalidUrl } from './invalid-url';
import { rule as invalidValue } from './invalid-value';
import { INVALID_WORKSPACE } from './invalid-workspace';
import { LIMIT_EXCEEDED } from './limit-exceeded';
import { rule as literalExtraBody } from './literal-extra-body';
import { rule as lowOutputLimit } from './low-output-limit';
import { rule as missingField } from './missing-field';
import { rule as missingHeader } from './missing-header';
import { rule as missingSignature } from './missing-signature';
import { rule as missingToolCall } from './missing-tool-call';
import { rule as missingToolResult } from './missing-tool-result';
import { rule as orphanedReasoning } from './orphaned-reasoning';
import { rule as outputOutOfRange } from './output-out-of-range';
import { rule as ownedField } from './owned-field';
import { rule as promptSwitch } from './prompt-switch';
import { rule as reasoningNotReplayed } from './reasoning-not-replayed';
import { rule as reasoningRefused } from './reasoning-refused';
import { rule as refusedField } from './refused-field';
import { rule as refusedSampling } from './refused-sampling';
import { rule as retiredModel } from './retired-model';
import { rule as streamOnly } from './stream-only';
import { SYNTAX_ERROR } from './syntax-error';
import { rule as thinkingNeedsLevel } from './thinking-needs-level';
import { rule as toolsWithThinking } from './tools-with-thinking';
import { rule as unknownAdapter } from './unknown-adapter';
import { rule as unknownDialect } from './unknown-dialect';
import { rule as unknownModel } from './unknown-model';
import { rule as unknownOption } from './unknown-option';
import { rule as unknownRole } from './unknown-role';
import { rule as unreadKey } from './unread-key';
import { rule as unservedAdapter } from './unserved-adapter';
import { rule as unsupportedBudget } from './unsupported-budget';
import { rule as unsupportedEffort } from './unsupported-effort';
import { rule as unsupportedHistory } from './unsupported-history';
import { rule as unsupportedInput } from './unsupported-input';

/** If two rules report one property with the same severity, only the earlier one is shown. */
export const RULES: readonly Rule[] = [
  unknownDialect,
  unknownAdapter,
  unservedAdapter,
  baseUrlMismatch,
  invalidUrl,
  unknownModel,
  retiredModel,
  ownedField,
  invalidValue,
  unknownOption,
  unreadKey,
  refusedSampling,
  droppedOption,
  literalExtraBody,
  foreignField,
  cannotDisableThinking,
  cannotEnableThinking,
  thinkingNeedsLevel,
  unsupportedEffort,
  effortAlias,
  unsupportedBudget,
  budgetOutOfRange,
  unsupportedHistory,
  conflictingOptions,
  inactiveOption,
  deprecatedField,
  fixedOption,
  ignoredSampling,
  refusedField,
  ignoredField,
  outputOutOfRange,
  lowOutputLimit,
  streamOnly,
  forcedTool,
  toolsWithThinking,
  missingField,
  unknownRole,
  missingToolResult,
  missingToolCall,
  reasoningNotReplayed,
  reasoningRefused,
  missingSignature,
  orphanedReasoning,
  promptSwitch,
  invalidSchema,
  invalidTool,
  invalidMessage,
  unsupportedInput,
  missingHeader,
];

/** Every code that linting can give, including those about a whole file. */
export const RULE_DOCS: readonly RuleDoc[] = [...RULES, SYNTAX_ERROR, LIMIT_EXCEEDED, INVALID_WORKSPACE];

export const RULE_CODES: readonly string[] = RULE_DOCS.map(({ code }) => code);
