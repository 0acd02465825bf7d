import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { chatEndpoint } from '../probe/endpoint';
import type { Editor } from './rig/editor';
import { ROOT } from './rig/folders';
import type { Suite } from './rig/suite';

export const isTrusted = true;

export const tests: Suite<Editor> = {
  async 'the lens asks for the variable, shows the plan, and sends only after consent'(editor) {
    const { page } = editor;
    const keys: unknown[] = [];
    const answer = chatEndpoint({ thought: (body) => (body.reasoning_effort === 'none' ? 0 : 300) });
    const server = createServer(async (request, response) => {
      keys.push(request.headers.authorization);
      answer(response, await text(request));
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
    const dialog = page.locator('.monaco-dialog-box');

    async function choose(button: string) {
      await page.locator('.codelens-decoration').getByText('Test endpoint').click();
      await page.getByText(`the key for ${host}`).first().waitFor();
      await page.keyboard.type('HOUSE_KEY\n');
      await dialog.getByText(/Key: from the variable HOUSE_KEY\s*Requests: at most \d+\s*Cost/).waitFor();
      await page.screenshot({ path: join(ROOT, 'out', 'probe-plan.png') });
      assert.deepEqual(keys, []);
      await dialog.getByRole('button', { name: button }).click();
      await dialog.waitFor({ state: 'detached' });
    }

    try {
      await editor.evaluate(() => void Object.assign(process.env, { HOUSE_KEY: 'hush-0123456789' }));
      await editor.open('house.llm.yaml', `dialect: generic\nmodel: house-1\nbase_url: http://${host}/v1\n`);
      await choose('Cancel');
      await choose('Send requests');
      await editor.webview.getByRole('row', { name: /reasoning_effort: "none" honoured/ }).waitFor();
      await page.screenshot({ path: join(ROOT, 'out', 'probe.png') });
      assert.deepEqual(new Set(keys), new Set(['Bearer hush-0123456789']));
    } finally {
      server.close().closeAllConnections();
    }
  },
};
