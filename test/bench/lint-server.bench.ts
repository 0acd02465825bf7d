// From start, and from an edit, to diagnostics: our server against VS Code's JSON server holding our own JSON Schema.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from '../server/lsp/session';
import { configsJson, configsYaml } from './lint-inputs';
import { installPeers, median, printTable } from './measure';

const peers = installPeers('json-server', { 'vscode-langservers-extracted': '4.10.0' });
const COMMANDS = {
  ours: ['dist/cli.js', 'lsp', '--stdio'],
  peer: [join(peers, 'node_modules/vscode-langservers-extracted/bin/vscode-json-language-server'), '--stdio'],
};
const { definitions, ...entry } = JSON.parse(readFileSync('schemas/provider-config.json', 'utf8'));
// The peer gets only the rules for the models in the document, which is a small part of what we check.
entry.allOf = entry.allOf.filter((rule) =>
  rule.if.properties.model.enum.some((id) => configsJson(5).includes(`"${id}"`)),
);
const schema = { definitions, properties: { providers: { items: entry } } };

async function session(side: keyof typeof COMMANDS, language: string, text: string) {
  const uri = `file:///bench/providers.${language}`;
  const began = performance.now();
  const server = await startServer(COMMANDS[side], { capabilities: { textDocument: { diagnostic: {} } } });
  // The peer is asked, so that its own delay before it publishes is not counted.
  async function expectFaults(count: number) {
    const found =
      side === 'ours'
        ? await server.diagnostics(uri)
        : (await server.ask('textDocument/diagnostic', { textDocument: { uri } })).items;
    if (found.length !== count) throw new Error(`${side} found ${found.length} faults, not ${count}`);
  }
  server.notify('workspace/didChangeConfiguration', {
    settings: { json: { validate: { enable: true }, schemas: [{ fileMatch: ['*.json'], schema }] } },
  });
  server.open(uri, text, language);
  await expectFaults(1);
  const start = performance.now() - began;

  const before = text.slice(0, text.indexOf('medium')).split('\n');
  const at = (width: number) => ({ line: before.length - 1, character: before.at(-1).length + width });
  const edits = [];
  for (let version = 2; version < 8; version++) {
    const [from, to] = version % 2 ? ['low', 'medium'] : ['medium', 'low'];
    const edited = performance.now();
    server.change(uri, version, to, { start: at(0), end: at(from.length) });
    await expectFaults(version % 2);
    edits.push(performance.now() - edited);
  }
  await server.stop();
  return { start, edit: median(edits) };
}

async function main() {
  const rows = [];
  for (const entries of [10, 2000]) {
    const runs = { ours: [], peer: [], yaml: [] };
    for (let round = 0; round < 3; round++) {
      runs.ours.push(await session('ours', 'json', configsJson(entries)));
      runs.peer.push(await session('peer', 'json', configsJson(entries)));
      runs.yaml.push(await session('ours', 'yaml', configsYaml(entries)));
    }
    for (const figure of ['start', 'edit']) {
      const [ours, peer, yaml] = Object.values(runs).map((list) => median(list.map((run) => run[figure])));
      rows.push({
        Case: `${figure}, ${entries} configs`,
        'Ours, ms': ours,
        'JSON server, ms': peer,
        'Times faster': peer / ours,
        'Ours in YAML, ms': yaml,
      });
    }
  }
  printTable('The language server', rows);
}

void main();
