// A whole sentence for each `Condition` under which a limit applies.
import { defineMessages } from '../../base/message';

export const onlyValue = defineMessages('limit-only', {
  always: '{model} only supports `{key}: {value}`.',
  thinking: '{model} only supports `{key}: {value}` when thinking is enabled.',
  'not-thinking': '{model} only supports `{key}: {value}` when thinking is disabled.',
  budgeted: '{model} only supports `{key}: {value}` when a thinking budget is set.',
  'several-tools': '{model} only supports `{key}: {value}` when there is more than one tool.',
  'with-temperature': '{model} only supports `{key}: {value}` when `temperature` is set.',
});

export const onlyRange = defineMessages('limit-range', {
  always: '{model} only supports `{key}` from {min} to {max}.',
  thinking: '{model} only supports `{key}` from {min} to {max} when thinking is enabled.',
  'not-thinking': '{model} only supports `{key}` from {min} to {max} when thinking is disabled.',
  budgeted: '{model} only supports `{key}` from {min} to {max} when a thinking budget is set.',
  'several-tools': '{model} only supports `{key}` from {min} to {max} when there is more than one tool.',
  'with-temperature': '{model} only supports `{key}` from {min} to {max} when `temperature` is set.',
});

export const onlyFrom = defineMessages('limit-minimum', {
  always: '{model} requires `{key}` to be at least {min}.',
  thinking: '{model} requires `{key}` to be at least {min} when thinking is enabled.',
  'not-thinking': '{model} requires `{key}` to be at least {min} when thinking is disabled.',
  budgeted: '{model} requires `{key}` to be at least {min} when a thinking budget is set.',
  'several-tools': '{model} requires `{key}` to be at least {min} when there is more than one tool.',
  'with-temperature': '{model} requires `{key}` to be at least {min} when `temperature` is set.',
});

export const unsupportedKey = defineMessages('limit-unsupported', {
  always: '{model} does not support `{key}`.',
  thinking: '{model} does not support `{key}` when thinking is enabled.',
  'not-thinking': '{model} does not support `{key}` when thinking is disabled.',
  budgeted: '{model} does not support `{key}` when a thinking budget is set.',
  'several-tools': '{model} does not support `{key}` when there is more than one tool.',
  'with-temperature': '{model} does not support `{key}` when `temperature` is set.',
});

export const ignoredKey = defineMessages('limit-ignored', {
  always: '{model} ignores `{key}`.',
  thinking: '{model} ignores `{key}` when thinking is enabled.',
  'not-thinking': '{model} ignores `{key}` when thinking is disabled.',
  budgeted: '{model} ignores `{key}` when a thinking budget is set.',
  'several-tools': '{model} ignores `{key}` when there is more than one tool.',
  'with-temperature': '{model} ignores `{key}` when `temperature` is set.',
});

export const onlyStreaming = defineMessages('limit-stream', {
  always: '{model} only supports streaming calls.',
  thinking: '{model} only supports streaming calls when thinking is enabled.',
  'not-thinking': '{model} only supports streaming calls when thinking is disabled.',
  budgeted: '{model} only supports streaming calls when a thinking budget is set.',
  'several-tools': '{model} only supports streaming calls when there is more than one tool.',
});
