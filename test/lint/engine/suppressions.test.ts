import { test } from 'vitest';
import { checkFindings } from '../checks';

test('a comment silences one rule on one line', () => {
  checkFindings(
    'a.yaml',
    `
    dialect: deepseek
    model: deepseek-v4-pro
    temperature: 1 # llm-dialect-disable-line ignored-sampling
    # llm-dialect-disable-next-line ignored-sampling
    top_p: 1
    presence_penalty: 1 # llm-dialect-disable-line unknown-model
    ^^^^^^^^^^^^^^^^^^^ warning ignored-sampling`,
  );
});
