import assert from 'node:assert/strict';
import { stream, toolCall } from '../client/logs';
import type { Editor } from './rig/editor';
import { panelOf } from './rig/panel';
import type { Suite } from './rig/suite';

const HTML = '<img src="https://example.test/raw.png" onerror="document.title=1"><script>document.title=1</script>';
const MARKUP = [
  HTML,
  `Inline ${HTML} too.`,
  '![a chart](https://example.test/chart.png)',
  '[run](command:workbench.action.closeAllEditors) [script](javascript:document.title=1) <vscode://file/x>',
  '[docs](https://example.test/docs)',
].join('\n\n');

const SECRET = 'sk-EXAMPLE0123456789abcdef';
const CAPTURE = `$ curl -v 'https://user:${SECRET}@llm.example.test/v1/chat/completions?key=${SECRET}'
> POST /v1/chat/completions?key=${SECRET} HTTP/2
> Authorization: Bearer ${SECRET}
>
< HTTP/2 200
< set-cookie: session=${SECRET}
<
`;

export const tests: Suite<Editor> = {
  async 'the lens does not test an endpoint in Restricted Mode'(editor) {
    const { page } = editor;
    await editor.open('untrusted.llm.yaml', 'dialect: generic\nmodel: house-1\n');
    await page.locator('.codelens-decoration').getByText('Test endpoint').click();
    await page.getByText('Testing an endpoint is disabled in Restricted Mode').first().waitFor();
    await editor.execute('notifications.clearAll');
  },

  async 'model text is never markup'(editor) {
    const panel = panelOf(editor);
    const { webview, page } = editor;
    const requested: string[] = [];
    const record = (request) => requested.push(request.url());
    page.on('request', record);
    await panel.normalize(
      'markup.sse',
      stream([{ reasoning_content: HTML }, MARKUP, toolCall(JSON.stringify({ HTML }))]),
    );
    await panel.part('Answer').getByText(`Inline ${HTML} too.`).waitFor();
    await panel.part('Answer').getByText('[run](command:').click();
    const links = await webview.locator('a').evaluateAll((all) => all.map((link) => link.getAttribute('href')));
    assert.deepEqual(links, ['https://example.test/chart.png', 'https://example.test/docs']);
    await panel.openTab('JSON');
    await panel.openTab('Events');
    await panel.option('<img').first().click();
    await webview.getByRole('region', { name: 'Selected event' }).waitFor();
    assert.equal(await webview.locator('main :is(img, script, iframe, style)').count(), 0);
    assert.equal(await webview.locator('title').textContent(), 'LLM Dialect');
    page.off('request', record);
    assert.deepEqual(
      requested.filter((url) => url.includes('example.test')),
      [],
    );
  },

  async 'credentials in headers and URLs reach no tab and no copy'(editor) {
    const panel = panelOf(editor);
    await panel.normalize('secrets.txt', CAPTURE + stream(['Hello.']));
    const seen = [await panel.copy('Copy turn')];
    await panel.openTab('JSON');
    await editor.webview.getByRole('tabpanel').getByText('"is_finished"').waitFor();
    seen.push(await panel.copy('Copy JSON'));
    await panel.openTab('Events');
    await panel.option(/assistant/).click();
    seen.push(await panel.copy('Copy event'), await editor.webview.locator('body').innerHTML());
    assert.doesNotMatch(seen.join(), /EXAMPLE0123/);

    await panel.normalize('only-secrets.txt', CAPTURE);
    await panel.verdict('No response');
    assert.doesNotMatch(await editor.webview.locator('body').innerHTML(), /EXAMPLE0123/);
  },
};
