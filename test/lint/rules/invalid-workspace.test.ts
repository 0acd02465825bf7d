import { testRule } from '../rule-tester';

testRule('invalid-workspace', {
  filename: 'llm-dialect.config.json',
  faulty: '{ "rules": { "unknown-model": "of" } }',
  clean: '{ "rules": { "unknown-model": "off" } }',
  severity: 'error',
  pointer: '/rules/unknown-model',
  message: 'Invalid value "of". Did you mean "off"?',
  fixes: {},
});
