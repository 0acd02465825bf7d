import { execFile } from 'node:child_process';
import { CLI, folderWith } from '../server/cli/folder';
import { mock } from '../server/net/rig';
import { type Body, chatEndpoint, type Habits } from './endpoint';

/** Runs the built command on `a.llm.json`. It gets no variable but these, so no real key is within its reach. */
export function run(config: unknown, args: string, env = {}, files = {}) {
  const text = typeof config === 'string' ? config : JSON.stringify(config);
  const { root } = folderWith({ 'a.llm.json': text, ...files });
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    const all = [CLI, 'probe', 'a.llm.json', ...args.split(' ').filter(Boolean)];
    execFile(process.execPath, all, { cwd: root, env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

export const configAt = (url: string, fields = {}) => ({
  adapter: 'openai-completions',
  model: 'house-1',
  base_url: `${url}/v1`,
  ...fields,
});

export async function probe(habits: Habits | Parameters<typeof mock>[0], fields = {}, args = '', env = {}) {
  const bodies: Body[] = [];
  const handle = typeof habits === 'function' ? habits : chatEndpoint(habits);
  const { url, requests } = await mock((response, text, request) => {
    bodies.push(JSON.parse(text));
    return handle(response, text, request);
  });
  const result = await run(configAt(url, fields), `--yes --format json ${args}`, env);
  const { plan, rows, workspace } = JSON.parse(result.stdout);
  const by = (field: string) =>
    Object.fromEntries(
      rows.map((row: Body) => [/^(?:on|off|effort)$/.test(row.check) ? row.sent : row.check, row[field]]),
    );
  return { ...result, url, requests, bodies, plan, rows, workspace, verdicts: by('verdict'), evidence: by('evidence') };
}
