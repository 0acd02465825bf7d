import type { Container } from './container';
import { batch } from './formats/batch';
import { claudeCode } from './formats/claude-code';
import { goVcr } from './formats/go-vcr';
import { har } from './formats/har';
import { httpmock } from './formats/httpmock';
import { nock } from './formats/nock';
import { reqLlm } from './formats/req-llm';
import { unsupported } from './formats/unsupported';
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
  unsupported,
];
