import { once } from 'node:events';
import { constants } from 'node:os';
import { spawn } from 'cross-spawn';
import { asTexts, baseUrlVariables, defineMessages, proxyExemption } from '../../shared/ide';
import { parseEndpoint } from '../net/endpoint';
import { startRecorder } from '../net/record';
import { RecordingFile } from '../net/recording-file';
import { defineCommand } from './command';
import { EXIT, type ExitCode, UsageError } from './exit';
import { PORT_OPTION, portFrom, STOP_SIGNALS, serveUntilStopped } from './serving';
import { warn } from './terminal';

const texts = asTexts(
  defineMessages('cli-record', {
    summary: 'Record the traffic between an application and a provider.',
    command: 'Run this application with the base URL variables set, and stop when it exits.',
    upstream: "The provider's base URL. The path of each request is appended to it.",
    out: 'The recording. Each exchange is appended as one line.',
    missingOption: 'Missing option. Pass both --upstream URL and --out FILE.',
    cannotRun: 'Cannot run "{program}" ({code}). Check its name and your PATH.',
    hint: 'Recording to {file}. Press Ctrl+C to stop. Start your application with:',
    incomplete: 'The recording in {file} is incomplete, because a write failed.',
  }),
);

export const command = defineCommand({
  summary: texts.summary(),
  operands: { usage: '[-- COMMAND…]', help: texts.command() },
  options: {
    upstream: { value: 'URL', help: texts.upstream() },
    out: { value: 'FILE', help: texts.out() },
    port: PORT_OPTION,
  },
  async run({ upstream, out, port }, [program, ...args]) {
    if (!upstream || !out) throw new UsageError(texts.missingOption());
    const [endpoint, portNumber] = [parseEndpoint(upstream), portFrom(port)];
    const file = new RecordingFile(out, warn);
    const recorder = await startRecorder(endpoint, portNumber, { onCall: (call) => file.append(call), warn });
    const variables = baseUrlVariables(upstream, recorder.url);
    const lines = Object.entries(variables).map(([name, url]) => `  ${name}=${url}`);
    const finished = program
      ? runApplication(recorder.url, [program, ...args], variables)
      : serveUntilStopped(recorder.url, [texts.hint({ file: out }), ...lines].join('\n'));
    const code = await finished.finally(recorder.close);
    if (!file.hasFailed) return code;
    warn(texts.incomplete({ file: out }));
    return code || EXIT.problems;
  },
});

/** Gives the application's exit code, as a shell would. */
async function runApplication(
  url: string,
  [program, ...args]: [string, ...string[]],
  variables: Record<string, string>,
): Promise<ExitCode> {
  console.log(url);
  const env = { ...process.env, ...variables, ...proxyExemption(process.env) };
  const child = spawn(program, args, { stdio: 'inherit', env });
  for (const signal of STOP_SIGNALS) {
    // A terminal sends Ctrl+C to the application too, which may take a second one to mean "quit now".
    const isShared = signal === 'SIGINT' && process.stdin.isTTY;
    process.on(signal, () => isShared || child.kill(signal));
  }
  const [code, signal] = await once(child, 'exit').catch(({ code = '' }: NodeJS.ErrnoException) => {
    throw new UsageError(texts.cannotRun({ program, code }));
  });
  return code ?? 128 + constants.signals[signal as NodeJS.Signals];
}
