// Runs each sample against a mock on this machine, and compares what arrives with what the linter predicts.
// Arguments choose samples by a part of their path.
import { execFile } from 'node:child_process';
import { copyFileSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { promisify } from 'node:util';
import { ResolvedCall } from '../../shared/calls/resolved-call';
import { Matrix } from '../../shared/catalog/matrix';
import { defaultWorkspace } from '../../shared/config/workspace';
import { discover } from '../../shared/extract/discover';
import { differences } from './compare';
import { type Environment, environmentNamed } from './environments';
import { startMock } from './mock';

const SAMPLES = 'scripts/check-frameworks/samples';
/** Stands for the mock in a sample. The first part of a path after it names a dialect. */
const MOCK = 'http://mock.invalid';
const KEYS =
  'OPENAI AZURE AZURE_OPENAI ANTHROPIC GOOGLE GEMINI GOOGLE_GENERATIVE_AI DEEPSEEK MOONSHOT XAI GROQ MISTRAL';

/** A sample gets no variable of the user's, and so no real key. */
const variablesFor = (mock: string, { folder }: Environment): NodeJS.ProcessEnv => ({
  ...Object.fromEntries(KEYS.split(' ').map((name) => [`${name}_API_KEY`, 'none'])),
  HOME: folder,
  MOCK: mock,
  OPENAI_BASE_URL: `${mock}/openai/v1`,
  ANTHROPIC_BASE_URL: `${mock}/anthropic`,
  AWS_EC2_METADATA_DISABLED: 'true',
  DO_NOT_TRACK: '1',
  HF_HUB_OFFLINE: '1',
  LANGSMITH_TRACING: 'false',
  LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: 'True',
  LITELLM_LOCAL_MODEL_COST_MAP: 'True',
  OPENAI_AGENTS_DISABLE_TRACING: '1',
});

async function checkSample(sample: string, environment: Environment): Promise<boolean> {
  await using mock = await startMock();
  const extension = extname(sample);
  const text = readFileSync(join(SAMPLES, sample), 'utf8').replaceAll(MOCK, mock.url);
  const filename = join(environment.folder, `sample${extension}`);
  writeFileSync(filename, text);
  copyFileSync(join(SAMPLES, `sending${extension}`), join(environment.folder, `sending${extension}`));
  await promisify(execFile)(environment.program, [filename], { env: variablesFor(mock.url, environment) });

  const { dialects } = defaultWorkspace().matrix;
  const gateways = dialects.map(({ id }) => ({ url: `${mock.url}/${id}`, dialect: id }));
  const matrix = new Matrix(dialects, gateways);
  const { sites } = discover(text, extension === '.py' ? 'python' : 'javascript', { filename, matrix });
  const starts = [...text.matchAll(/\bsend\(/g)].map(({ index }) => index);
  const faults = starts.flatMap((start, index) => {
    const site = sites.find(({ root }) => root.node.start > start && root.node.start < (starts[index + 1] ?? Infinity));
    const attempt = mock.attempts[index] ?? { error: 'it did not run' };
    const found = site ? differences(new ResolvedCall(site, matrix), attempt) : ['the call was not recognized'];
    return found.map((fault) => `  line ${text.slice(0, start).split('\n').length}: ${fault}`);
  });
  console.log([`${sample}: ${starts.length} calls, ${faults.length} differences`, ...faults].join('\n'));
  return faults.length === 0;
}

async function main(filters: string[]): Promise<void> {
  for (const sample of globSync('*/*', { cwd: SAMPLES }).sort()) {
    if (filters.length > 0 && !filters.some((filter) => sample.includes(filter))) continue;
    let environment: Environment;
    try {
      environment = environmentNamed(dirname(sample));
    } catch {
      console.log(`${sample}: skipped, because its packages could not be installed`);
      continue;
    }
    if (!(await checkSample(sample, environment))) process.exitCode = 1;
  }
}

void main(process.argv.slice(2));
