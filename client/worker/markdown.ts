import { runInNewContext } from 'node:vm';
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { asTexts, defineMessages } from '../../shared/ide';
import type { MarkdownNode } from '../views';

const texts = asTexts(
  defineMessages('panel-markdown', {
    image: 'Image: {description}',
  }),
);

const TIME_LIMIT_MS = 1000;
const MAX_DEPTH = 32;
const MAX_NODES = 30_000;
const PLAIN_TAGS = { paragraph: 'p', blockquote: 'blockquote', strong: 'strong', em: 'em', del: 'del' };

/** Only web and mail addresses are ever links. */
export function safeHref(url: string | undefined): string | undefined {
  return url && /^(https?:\/\/|mailto:)/i.test(url) ? url : undefined;
}

function treeOf(document: Token[]): MarkdownNode[] {
  let nodeCount = 0;
  const element = (tag: string, children: MarkdownNode[], attributes?: object): MarkdownNode => {
    if (++nodeCount > MAX_NODES) throw new RangeError('Too many elements');
    return { tag, attributes, children };
  };

  function nodesOf(token: MarkedToken, depth: number): MarkdownNode | MarkdownNode[] {
    if (depth > MAX_DEPTH) throw new RangeError('Nested too deeply');
    const inside = ({ tokens = [] }: { tokens?: Token[] }): MarkdownNode[] =>
      tokens.flatMap((child) => nodesOf(child as MarkedToken, depth + 1));
    const rowOf = (cells: Tokens.TableCell[]): MarkdownNode =>
      element(
        'tr',
        cells.map((cell) => element(cell.header ? 'th' : 'td', inside(cell), { class: cell.align ?? undefined })),
      );

    switch (token.type) {
      case 'space':
      case 'def':
        return [];
      case 'br':
      case 'hr':
        return element(token.type, []);
      case 'checkbox':
        return token.checked ? '☑ ' : '☐ ';
      case 'escape':
        return token.text;
      case 'text':
        return token.tokens ? inside(token) : token.text;
      case 'html':
        return token.block ? element('p', [token.raw.trimEnd()], { class: 'exact' }) : token.raw;
      case 'codespan':
        return element('code', [token.text]);
      case 'code':
        return element('pre', [token.text]);
      case 'heading':
        // Below the panel's own two levels.
        return element(`h${Math.min(token.depth + 2, 6)}`, inside(token));
      case 'link':
      case 'image': {
        const href = safeHref(token.href);
        if (!href) return token.raw;
        const label = token.text ? inside(token) : [href];
        return element('a', token.type === 'image' ? [texts.image({ description: token.text || href })] : label, {
          href,
        });
      }
      case 'list':
        return element(token.ordered ? 'ol' : 'ul', inside({ tokens: token.items }), {
          start: token.ordered ? token.start : undefined,
        });
      case 'list_item':
        return element('li', inside(token));
      case 'table':
        return element('table', [element('thead', [rowOf(token.header)]), element('tbody', token.rows.map(rowOf))]);
      default:
        return element(PLAIN_TAGS[token.type], inside(token));
    }
  }

  return document.flatMap((token) => nodesOf(token as MarkedToken, 0));
}

/** Raw HTML stays text and an image becomes a link. Text that is too costly to format gives undefined, and is shown unformatted. */
export function markdownOf(text: string): MarkdownNode[] | undefined {
  // Read here, so that the time to load the package does not count towards the limit.
  const { lex } = Lexer;
  const parse = (): MarkdownNode[] => treeOf(lex(text, { gfm: true, breaks: true }));
  try {
    // Some runs of punctuation take the lexer minutes, and only a script's timeout can stop a regular expression.
    return runInNewContext('parse()', { parse }, { timeout: TIME_LIMIT_MS });
  } catch {
    return undefined;
  }
}
