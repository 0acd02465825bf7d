import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { stream } from '../client/logs';
import type { Editor } from './rig/editor';
import { ROOT } from './rig/folders';
import { panelOf } from './rig/panel';
import { eventually, type Suite } from './rig/suite';

export const isTrusted = true;

const APPLICATION = `
  const body = JSON.stringify({ model: 'house-1', messages: [{ role: 'user', content: 'My secret' }] });
  const headers = { authorization: 'Bearer hush-0123456789' };
  fetch(process.env.OPENAI_BASE_URL + '/chat/completions', { method: 'POST', body, headers }).then((reply) => reply.text());`;

export const tests: Suite<Editor> = {
  async 'it records from its terminal, follows the file, copies a report and stops'(editor) {
    const { page } = editor;
    const panel = panelOf(editor);
    const upstream = createServer((_, response) => response.end(stream(['Recorded answer.']))).listen(0, '127.0.0.1');
    await once(upstream, 'listening');
    try {
      editor.write('application.cjs', APPLICATION);
      await editor.runFromPalette('LLM Dialect: Record traffic');
      await editor.pick('Another URL…');
      await page.getByText("The provider's base URL").first().waitFor();
      await page.keyboard.type(`http://127.0.0.1:${(upstream.address() as AddressInfo).port}\n`);
      const status = page.locator('.statusbar-item', { hasText: 'Recording 127.0.0.1' });
      await status.waitFor();
      await panel.verdict('Waiting for traffic');

      const url = await editor.evaluate(({ window }, node) => {
        const terminal = window.terminals.find(({ name }) => name === 'Record traffic');
        terminal.sendText(`"${node}" application.cjs`);
        return terminal.creationOptions.env.OPENAI_BASE_URL;
      }, process.execPath);
      await panel.part('Answer').getByText('Recorded answer.').waitFor();
      await page.screenshot({ path: join(ROOT, 'out', 'recording.png') });

      const report = await panel.copy('Copy for a bug report');
      assert.match(report, /house-1.*xxxxxxxx xxxxxx\./);
      assert.doesNotMatch(report, /secret|hush|Recorded/);

      await status.click();
      await status.waitFor({ state: 'detached' });
      await eventually(() => assert.rejects(fetch(url)));
    } finally {
      upstream.close().closeAllConnections();
    }
  },
};
