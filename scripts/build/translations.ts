// A translation becomes one file. VS Code loads it for the extension, and the other programs when their locale needs it.
import { mkdirSync, writeFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';
import { simplifiedChinese } from '../../shared/locales/zh-cn';

const BUNDLE = 'l10n/bundle.l10n.zh-cn.json';

export const deferTranslations: Plugin = {
  name: 'defer-translations',
  setup({ onResolve, onLoad }): void {
    onResolve({ filter: /^\.\/l10n\// }, ({ path }) => ({ path, external: true }));
    onLoad({ filter: /locales[\\/]zh-cn[\\/]index\.ts$/ }, () => ({
      contents: `export const simplifiedChinese = () => require('./${BUNDLE}');`,
    }));
  },
};

export function writeTranslations(): void {
  mkdirSync('dist/l10n', { recursive: true });
  writeFileSync(`dist/${BUNDLE}`, JSON.stringify(simplifiedChinese()));
}
