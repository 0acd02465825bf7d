import { execFileSync, spawn } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { scratchFolder, VSIX } from './folders';
import { PATIENCE } from './suite';

const prefix =
  process.env.CODE_SERVER_PREFIX ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'llm-dialect', 'code-server-4.114.0');

export const hasCodeServer = Boolean(process.env.CODE_SERVER_PREFIX) || existsSync(prefix);

const QUIET_AND_OFFLINE = {
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  'workbench.enableExperiments': false,
  'chat.disableAIFeatures': true,
  'git.enabled': false,
  'files.autoSave': 'off',
  'editor.minimap.enabled': false,
  'workbench.startupEditor': 'none',
  'workbench.reduceMotion': 'on',
  'workbench.editorLargeFileConfirmation': 1024,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'security.workspace.trust.startupPrompt': 'never',
  'security.workspace.trust.banner': 'never',
};

function launchChromium() {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    env: { ...process.env, FONTCONFIG_FILE: join(__dirname, 'fonts.conf') },
    args: [
      '--disable-lcd-text',
      '--disable-gpu',
      '--disable-quic',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}

/** VS Code in a browser, on a free loopback port, with a fresh profile that has the VSIX and the driver installed. */
export async function startCodeServer({ isTrusted = true, hasExtension = true, env = {}, language = '' } = {}) {
  const home = scratchFolder();
  mkdirSync(join(home, 'data/User'), { recursive: true });
  writeFileSync(join(home, 'data/User/settings.json'), JSON.stringify(QUIET_AND_OFFLINE));
  writeFileSync(join(home, 'config.yaml'), 'auth: none\n');
  cpSync(join(__dirname, 'driver'), join(home, 'extensions/tests.driver-1.0.0'), { recursive: true });

  // The prefix's `code-server` is a shell wrapper that takes any Node from the PATH and leaves arguments unquoted.
  const node = join(prefix, 'bin/node');
  const profile = [
    join(prefix, 'share/code-server/out/node/entry.js'),
    `--config=${join(home, 'config.yaml')}`,
    `--user-data-dir=${join(home, 'data')}`,
    `--extensions-dir=${join(home, 'extensions')}`,
  ];
  const isolated = { EXTENSIONS_GALLERY: '{}', XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, TMPDIR: home };
  const options = { env: { ...process.env, ...isolated, ...env } };
  if (hasExtension) execFileSync(node, [...profile, '--install-extension', VSIX], options);

  const flags = ['--bind-addr=127.0.0.1:0', '--disable-telemetry', '--disable-update-check', '--disable-proxy'];
  if (isTrusted) flags.push('--disable-workspace-trust');
  const server = spawn(node, [...profile, ...flags], { ...options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const kill = () => server.pid && server.exitCode === null && process.kill(-server.pid, 'SIGKILL');
  process.prependListener('exit', kill);
  const listening = new Promise<string>((resolve, reject) => {
    let log = '';
    const read = (data: Buffer) => {
      log += data;
      const address = /listening on http:\/\/([\d.:]+)/.exec(log)?.[1];
      if (address) resolve(address);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.on('exit', (code) => reject(new Error(`code-server exited with ${code}:\n${log}`)));
  });

  const [host, browser] = await Promise.all([listening, launchChromium()]);
  const page = await browser.newPage({
    viewport: { width: 1400, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(PATIENCE);
  // A language pack sets the display language in this file. Without its texts, the editor's own stay English.
  if (language)
    await page.route('**/nls.messages.js', async (route) => {
      const response = await route.fetch();
      await route.fulfill({
        response,
        body: `${await response.text()};globalThis._VSCODE_NLS_LANGUAGE='${language}';`,
      });
    });
  return {
    page,
    /** `paths` are options of the workbench that name a file, such as `extensionTestsPath`. */
    async openFolder(folder: string, paths: Record<string, string> = {}) {
      const payload = Object.entries(paths).map(([key, path]) => [key, `vscode-remote://${host}${encodeURI(path)}`]);
      await page.goto(`http://${host}/?${new URLSearchParams({ folder, payload: JSON.stringify(payload) })}`);
    },
    async stop() {
      await browser.close();
      process.off('exit', kill);
      kill();
    },
  };
}
