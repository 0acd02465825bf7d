import { cacheMarks, claudeMessages } from './anthropic-messages';
import { ANTHROPIC_SDK, claudeSchemas } from './anthropic-schemas';
import { CONVERSE, type Constraint, type ConstraintLayer, github, MESSAGES, modelsOf, wherever } from './types';

const CLAUDE = /^claude-/;

const beta = (at: string, text: string, use: string, source = ANTHROPIC_SDK): Constraint => ({
  id: `beta-${text}`,
  fault: 'missingBeta',
  at,
  lacksHeader: { name: 'anthropic-beta', text },
  use,
  outcome: 'possibly-refused',
  wording: new RegExp(`${/^\w+/.exec(at)?.[0]}: Extra inputs are not permitted`),
  source,
});

const contextManagement = beta(
  'context_management[edits.*.type~clear_]',
  'context-management',
  'context-management-2025-06-27',
  github('anthropics/claude-code/issues/14135'),
);
const compaction = beta('context_management[edits.*.type~compact]', 'compact', 'compact-2026-01-12');

export const ANTHROPIC: ConstraintLayer[] = [
  {
    models: CLAUDE,
    reach: 'known-hosts',
    constraints: claudeSchemas.filter(({ id }) => id === 'strict-bound' || id === 'root-keyword'),
  },
  ...wherever('anthropic', CLAUDE, { adapters: [...MESSAGES, ...CONVERSE], constraints: claudeSchemas }),
  ...wherever('anthropic', CLAUDE, { adapters: MESSAGES, constraints: claudeMessages }),
  { models: CLAUDE, adapters: CONVERSE, constraints: cacheMarks },
  {
    hosts: ['anthropic'],
    adapters: MESSAGES,
    constraints: [
      {
        id: 'version-header',
        fault: 'missingVersion',
        at: '$body',
        lacksHeader: { name: 'anthropic-version' },
        use: '2023-06-01',
        wording: /anthropic-version: header is required/,
        source: ANTHROPIC_SDK,
      },
      contextManagement,
      compaction,
      beta('mcp_servers[*]', 'mcp-client', 'mcp-client-2025-11-20'),
      beta('thread', 'message-threads', 'message-threads-2026-08-12'),
      beta('fallbacks', 'server-side-fallback', 'server-side-fallback-2026-07-01'),
      beta('resumption', 'resumption', 'resumption-2026-10-08'),
      beta('output_config.task_budget', 'task-budgets', 'task-budgets-2026-03-13'),
      {
        id: 'unknown-field',
        fault: 'unknownField',
        at: '$unknownField',
        when: '$rawBody',
        outcome: 'possibly-refused',
        source: ANTHROPIC_SDK,
      },
    ],
  },
  {
    hosts: ['vertex'],
    adapters: MESSAGES,
    constraints: [contextManagement, compaction].map((each) => ({
      ...each,
      source: github('BerriAI/litellm/pull/22321'),
    })),
  },
  {
    hosts: ['bedrock'],
    adapters: MESSAGES,
    constraints: [
      {
        id: 'body-beta',
        fault: 'missingBodyBeta',
        at: 'context_management',
        when: 'anthropic_version',
        unless: ['anthropic_beta.*[~context-management]', 'anthropic_beta.*[~compact]'],
        use: 'context-management-2025-06-27',
        outcome: 'possibly-refused',
        wording: contextManagement.wording,
        source: github('BerriAI/litellm/pull/27593'),
      },
    ],
  },
  {
    models: modelsOf('claude-(?:sonnet|opus)-4.6 claude-opus-4.[78] claude-(?:sonnet|opus|fable)-5(?:.[1-6])?'),
    reach: 'known-hosts',
    constraints: [
      {
        id: 'prefill',
        fault: 'prefill',
        // A paused turn is sent back to be continued, and ends with a server tool's block.
        at: [
          'messages.-1[role=assistant][content:filled][content:string]',
          'messages.-1[role=assistant][content.-1.text][!content.*.type~_tool_]',
        ],
        unless: 'resumption|compaction|fallback_credit_token',
        wording: /does not support assistant message prefill/,
        source: github('router-for-me/CLIProxyAPI/issues/5319'),
      },
    ],
  },
];
