import type { Editor } from './rig/editor';
import { eventually, type Suite } from './rig/suite';

export const language = 'zh-cn';

export const tests: Suite<Editor> = {
  async 'the panel and its worker'(editor) {
    await editor.open('responses/cut-stream.sse');
    await editor.runFromPalette('LLM Dialect: 规范化响应');
    await editor.webview.getByText('响应被截断').first().waitFor();
    await editor.webview.getByRole('tab', { name: '事件' }).waitFor();
  },

  async 'findings and the matrix'(editor) {
    await editor.open('configs/providers.llm.yaml');
    await editor.execute('workbench.actions.view.problems');
    await editor.page.getByText('kimi-k3 不支持关闭思考模式').first().waitFor();
    await editor.runFromPalette('LLM Dialect: 显示能力矩阵');
    await editor.webview.getByRole('searchbox', { name: '搜索矩阵' }).fill('groq 已下线 llama3');
    await editor.webview.getByRole('button', { name: 'llama3-8b-8192' }).click();
    await editor.webview.getByText('已于 2025-08-30 下线').waitFor();
  },

  async 'the walkthrough and the Models view'(editor) {
    // The editor learns of extensions' walkthroughs only once it has shown its own.
    await eventually(async () => {
      await editor.reset();
      await editor.execute('workbench.action.openWalkthrough', 'llm-dialect.llm-dialect#tour');
      await editor.page.getByRole('heading', { name: '找出代码中已下线的模型' }).click({ timeout: 4000 });
    });
    await editor.webview.getByRole('heading', { name: '找出已下线的模型' }).waitFor();
    await editor.runFromPalette('LLM Dialect: 在工作区中查找模型');
    await editor.page.getByRole('treeitem').getByText('处使用').first().waitFor();
  },

  async 'hovers in the workspace file'(editor) {
    await editor.open('team/llm-dialect.config.json', '{ "ignore": [] }');
    await editor.execute('cursorMove', { to: 'right', value: 5 });
    await eventually(async () => {
      await editor.execute('editor.action.showHover');
      await editor.page.getByText('不检查的路径。').waitFor({ timeout: 2000 });
    });
  },
};
