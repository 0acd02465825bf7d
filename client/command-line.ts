import { type ChildProcess, fork } from 'node:child_process';
import { env } from 'vscode';

/** Runs a command of `llm-dialect`, which speaks the editor's display language and not the machine's. */
export const forkCommand = (cli: string, args: string[], signal?: AbortSignal): ChildProcess =>
  fork(cli, args, { silent: true, execArgv: ['--no-warnings'], env: { ...process.env, LC_ALL: env.language }, signal });
