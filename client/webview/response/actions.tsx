import type { VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { Range } from '../../../shared/ide';
import { asTexts, defineMessages } from '../../../shared/ide';
import type { ContentTarget, CopyTarget } from '../../protocol';
import { act, Panel } from './host';
import { Icon, type IconName } from './icon';

const texts = asTexts(
  defineMessages('panel-actions', {
    copied: 'Copied',
    clipped: 'Only the start is shown.',
    openAll: 'Open all in an editor',
    selectSource: 'Select in the source',
    line: 'Ln {line}',
    lines: 'Ln {first}–{last}',
  }),
);

const CONFIRMATION_MS = 1500;

/** `label` is the button's tooltip and accessible name. `text` is shown beside the icon. */
export function CopyButton({
  target,
  label,
  text,
  icon = 'copy',
}: {
  target: CopyTarget;
  label: string;
  text?: string;
  icon?: IconName;
}): VNode {
  const [isCopied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    setCopied((await act('copy', target)) === true);
    setTimeout(() => setCopied(false), CONFIRMATION_MS);
  }
  return (
    <button type="button" title={label} aria-label={label} onClick={copy}>
      <span class="row" aria-live="polite">
        {isCopied ? <Icon name="check" label={texts.copied()} /> : <Icon name={icon} />}
      </span>
      {text}
    </button>
  );
}

export function OpenButton({ target, label }: { target: ContentTarget; label: string }): VNode {
  return (
    <button type="button" title={label} aria-label={label} onClick={() => act('open', target)}>
      <Icon name="open" />
    </button>
  );
}

export function ClippedNote({ target }: { target: ContentTarget }): VNode {
  return (
    <p class="clipped muted">
      {texts.clipped()}
      <button type="button" class="link" onClick={() => act('open', target)}>
        {texts.openAll()}
      </button>
    </p>
  );
}

export function SourceLink({ range }: { range: Range }): VNode {
  const { firstLine } = useContext(Panel);
  const [first, last] = [range.start, range.end].map(({ line }) => firstLine + line + 1);
  return (
    <button type="button" class="source" title={texts.selectSource()} onClick={() => act('select', range)}>
      {first === last ? texts.line({ line: `${first}` }) : texts.lines({ first: `${first}`, last: `${last}` })}
    </button>
  );
}

/**
 * Makes a click anywhere on an element select its source, unless the click ends a text selection or is on a link
 * or a button. The SourceLink inside the element does the same for the keyboard.
 */
export function selectsOnClick(range: Range): { onClick(event: MouseEvent): void } {
  return {
    onClick({ target }): void {
      if (getSelection()?.toString() || (target as Element).closest('a, button')) return;
      void act('select', range);
    },
  };
}
