import type { RuleDoc } from '../engine/rule';

export const SYNTAX_ERROR: RuleDoc = {
  code: 'syntax-error',
  description:
    'A file with a config or a request is not valid JSON or YAML. The rest of the file is still checked. Comments and trailing commas are allowed in any JSON file, but not in the body of a curl command or an `.http` request, which is sent as written. A curl command whose quotes or line continuations are broken is reported too. Unrelated files are never reported.',
  exampleName: 'chat.llm.json',
  example: '{ "dialect": "kimi" "model": "kimi-k3" }',
};
