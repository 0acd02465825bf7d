import assert from 'node:assert/strict';
import { chunk, closer, opener, stamped, stream, toolCall, words } from '../client/logs';
import type { Editor } from './rig/editor';
import { panelOf } from './rig/panel';
import { SCENES } from './rig/scenes';
import { eventually, type Suite } from './rig/suite';

const ARGUMENTS = '{"order":12345678901234567890123}';
const THINKING = `${words(80).join('')}last thought`;
const FULL = stream([{ reasoning_content: THINKING }, 'A **bold**', ' claim.', toolCall(ARGUMENTS)], {
  finish: 'tool_calls',
});

export const tests: Suite<Editor> = {
  async 'a healthy reply shows its summary, its usage and its parts in order'(editor) {
    const panel = panelOf(editor);
    const { webview } = editor;
    await panel.normalize('full.sse', FULL);
    await panel.verdict('Complete');
    assert.match(await webview.locator('dl').innerText(), /Chat Completions.*house-chat-1.*tool_calls/s);
    const usage = await webview.getByRole('region', { name: 'Token usage' }).getByRole('listitem').allInnerTexts();
    assert.deepEqual(usage, ['Cached 80', 'Input 40', 'Reasoning 30', 'Answer 20']);
    const titles = await webview.getByRole('article').getByRole('heading').allInnerTexts();
    assert.deepEqual(titles, ['Reasoning', 'Answer', 'Tool call']);
    assert.equal(await panel.part('Tool call').locator('pre').innerText(), '{\n  "order": 12345678901234567890123\n}');

    assert.equal(await webview.getByText('last thought').count(), 0);
    await webview.getByRole('button', { name: 'Reasoning', expanded: false }).click();
    await webview.getByText('last thought').waitFor();

    await panel.part('Answer').locator('strong', { hasText: 'bold' }).waitFor();
    await panel.button('Exact').click();
    await panel.part('Answer').getByText('A **bold** claim.').waitFor();
  },

  async 'the answer, the arguments, the turn and the JSON are copied, and the JSON opens in an editor'(editor) {
    const panel = panelOf(editor);
    await panel.normalize('copy.sse', FULL);
    assert.equal(await panel.copy('Copy answer'), 'A **bold** claim.');
    assert.equal(await panel.copy('Copy arguments'), ARGUMENTS);
    const turn = JSON.parse(await panel.copy('Copy turn'));
    assert.deepEqual([turn.role, turn.reasoning_content], ['assistant', THINKING]);

    await panel.openTab('JSON');
    await editor.webview.getByRole('tabpanel').getByText('"is_finished"').waitFor();
    const json = await panel.copy('Copy JSON');
    assert.equal(JSON.parse(json).content, 'A **bold** claim.');
    await panel.button('Open JSON in an editor').click();
    await eventually(async () => {
      const shown = await editor.evaluate(({ window: { activeTextEditor } }) => [
        activeTextEditor.document.languageId,
        activeTextEditor.document.getText(),
      ]);
      assert.deepEqual(shown, ['json', json]);
    });
  },

  async 'a cut stream shows what arrived, and where its arguments break'(editor) {
    const panel = panelOf(editor);
    await panel.normalize('cut.sse', opener() + chunk({ content: 'So far' }) + chunk(toolCall('{"city":"Hang')));
    await panel.verdict('Truncated');
    await panel.part('Answer').getByText('So far').waitFor();
    await panel.part('Tool call').getByText('Truncated after 13 characters.').waitFor();
  },

  async 'a click on a finding, a part, the strip or a mark on it selects the source'(editor) {
    const panel = panelOf(editor);
    const { webview } = editor;
    const damaged = 'data: {"id":"chatcmpl-1","choices":[{"delta":{"cont\n\n';
    await panel.normalize(
      'links.sse',
      opener() + chunk({ content: 'One' }) + damaged + chunk(toolCall('{}')) + closer(),
    );
    await panel.verdict('Complete with problems');
    await webview.getByRole('region', { name: 'Findings' }).getByRole('img').first().click();
    await panel.selected(/\{"cont\s*$/);
    await panel.part('Answer').getByText('One').click();
    await panel.selected(/^[^\n]*"One"[^\n]*$/);
    await webview.getByRole('slider').click({ position: { x: 2, y: 5 } });
    await panel.selected(/^[^\n]*"role"[^\n]*$/);
    await panel.button(/^warning: /).click();
    await panel.selected(/\{"cont\s*$/);
  },

  async "a rejected request links its rule, and shows the request's finding"(editor) {
    const panel = panelOf(editor);
    await panel.normalize('refused.log', SCENES['refused.log']);
    await panel.verdict('Provider error');
    await editor.webview.getByText('In the request:').click();
    await panel.selected(/^\s*"role": "assistant"|"tool_calls"/);
    await editor.webview.getByRole('button', { name: 'reasoning-not-replayed' }).first().click();
    await editor.page.getByRole('tab', { name: /Preview rules\.md/ }).waitFor();
  },

  async 'events are filtered, shown whole and selected in the source'(editor) {
    const panel = panelOf(editor);
    const { webview } = editor;
    await panel.normalize('events.sse', stream([{ reasoning_content: 'Hmm' }, ...words(500)]));
    await panel.openTab('Events');
    await webview.getByRole('textbox', { name: 'Filter events' }).fill('WORD49');
    await webview.getByText('11 found').waitFor();
    await panel.option('word497').click();
    await panel.selected(/^[^\n]*word497[^\n]*$/);
    await webview.getByRole('region', { name: 'Selected event' }).getByText('"word497 "').waitFor();
    await webview.getByRole('textbox', { name: 'Filter events' }).fill('');
    await webview.getByRole('combobox', { name: 'Kind of event' }).selectOption('Reasoning');
    await webview.getByText(/^1 found/).waitFor();
    await panel.option('Hmm').waitFor();
  },

  async 'timestamps give the time to the first token, the rate and the stalls'(editor) {
    const panel = panelOf(editor);
    await panel.normalize('timed.log', stamped(stream(['a', 'b', 'c']), [0, 0.4, 1.4, 5.4, 5.5, 5.5]));
    const timing = await editor.webview.getByRole('list', { name: 'Timing' }).getByRole('listitem').allInnerTexts();
    assert.deepEqual(timing, ['First token 400 ms', 'Rate 10 tokens/s', 'Stalls 1, longest 4 s']);
    await panel.button('Stall of 4 s').click();
    await panel.selected(/"content":"c"/);
  },

  async 'refusals and further choices show'(editor) {
    const panel = panelOf(editor);
    const choices = [{ refusal: 'I cannot.' }, { content: 'Second opinion.' }].map((message, index) => ({
      index,
      message: { role: 'assistant', ...message },
      finish_reason: 'stop',
    }));
    await panel.normalize('choices.json', JSON.stringify({ object: 'chat.completion', choices }));
    await panel.part('Refusal').getByText('I cannot.').waitFor();
    await editor.webview.getByRole('heading', { name: 'Choice 2' }).waitFor();
    assert.equal(await panel.copy('Copy answer'), 'Second opinion.');
  },
};
