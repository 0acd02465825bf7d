// What several hosts of Chat Completions have in common.

import { CHAT, type Constraint, type ConstraintLayer, github, names, RECORDED } from './types';

const MEDIA = '$image|$audio|$video|$file';

export const onChat = (host: string, ...constraints: Constraint[]): ConstraintLayer => ({
  hosts: [host],
  adapters: CHAT,
  constraints,
});
export const forModels = (host: string, models: RegExp, ...constraints: Constraint[]): ConstraintLayer => ({
  ...onChat(host, ...constraints),
  models,
});

export const developerRole: Constraint = {
  id: 'role',
  fault: 'role',
  at: '$turn.role[=developer]',
  use: 'system',
  wording: /unknown variant `developer`/,
  source: github('earendil-works/pi/issues/1048'),
};
export const jsonSchema: Constraint = {
  id: 'json-schema',
  fault: 'outputFormat',
  at: 'response_format.type',
  except: ['text', 'json_object'],
  wording: /This response_format type is unavailable|does not support response format `json_schema`/,
  source: github('llm-exe/llm-exe/issues/662'),
};
export const textOnly: Constraint = {
  id: 'text-only',
  fault: 'textOnly',
  at: MEDIA,
  wording: /unknown variant `\w+`, expected `text`|content\.type 参数非法/,
  source: RECORDED.rig,
};
export const unknownField = (own: string, source: string): Constraint => ({
  id: 'unknown-field',
  fault: 'unknownField',
  at: '$unknownField',
  when: '$rawBody',
  of: 'key',
  except: names(own),
  outcome: 'possibly-refused',
  source,
});
