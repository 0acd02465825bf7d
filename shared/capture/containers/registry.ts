import type { Container } from './container';
import { batch } from './formats/batch';
import { claudeCode } from './formats/claude-code';
import { codexExec } from './formats/codex-exec';
import { codexRollout } from './formats/codex-rollout';
import { goVcr } from './formats/go-vcr';
import { har } from './formats/har';
import { httpmock } from './formats/httpmock';
import { langchain } from './formats/langchain';
import { langfuse } from './formats/langfuse';
import { langsmith } from './formats/langsmith';
import { nock } from './formats/nock';
import { notebook } from './formats/notebook';
import { openTelemetry } from './formats/open-telemetry';
import { reqLlm } from './formats/req-llm';
import { uiMessageStream } from './formats/ui-message-stream';
import { vcr } from './formats/vcr';

/** The one list of containers. A record is tried against them in this order. */
export const CONTAINERS: readonly Container[] = [
  har,
  vcr,
  goVcr,
  httpmock,
  nock,
  reqLlm,
  batch,
  claudeCode,
  codexExec,
  codexRollout,
  openTelemetry,
  langfuse,
  langsmith,
  langchain,
  uiMessageStream,
  notebook,
];
