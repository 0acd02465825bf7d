import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLI, folderWith } from '../cli/folder';

const hasNeovim = spawnSync('nvim', ['--version']).status === 0;

// CI installs Neovim, so there the test never skips.
test.skipIf(!hasNeovim && !process.env.CI)(
  'Neovim, set up as the docs say, gets a diagnostic and applies its fix',
  () => {
    const setup = /```lua\n([^`]+)```/.exec(readFileSync('docs/editors.md', 'utf8'))[1];
    const { root, read } = folderWith({
      'chat.yaml': 'dialect: deepseek\nmodel: deepseek-flash\nthinking:\n  effort: medium # stays\n',
      'run.lua': `${setup.replace("'llm-dialect', 'lsp'", `[[${process.execPath}]], [[${CLI}]], 'lsp'`)}
      vim.cmd('filetype on | edit chat.yaml')
      assert(vim.wait(30000, function() return #vim.diagnostic.get(0) > 0 end), 'no diagnostic')
      local diagnostic = vim.diagnostic.get(0)[1]
      io.write(diagnostic.code)
      vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })
      vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
      assert(vim.wait(30000, function() return #vim.diagnostic.get(0) == 0 end), 'not fixed')
      vim.cmd('silent write')`,
    });
    const env = { ...process.env, XDG_STATE_HOME: root };
    const { status, stdout, stderr } = spawnSync('nvim', ['--clean', '--headless', '-n', '-l', 'run.lua'], {
      cwd: root,
      env,
      encoding: 'utf8',
    });
    expect([status, stdout], stderr).toEqual([0, 'effort-alias']);
    expect(read('chat.yaml').toString()).toContain('  effort: high # stays\n');
  },
);
