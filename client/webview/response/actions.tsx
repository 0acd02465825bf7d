import type { VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { Range } from '../../../shared/ide';
import type { ContentTarget } from '../../protocol';
import { act, Panel } from './host';
import { Icon } from './icon';

const CONFIRMATION_MS = 1500;

/** `what` completes the button's name; `text` is shown beside the icon. */
export function CopyButton({ subject, what, text }: { subject: ContentTarget; what: string; text?: string }): VNode {
  const [isCopied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    setCopied((await act('copy', subject)) === true);
    setTimeout(() => setCopied(false), CONFIRMATION_MS);
  }
  return (
    <button type="button" title={`Copy ${what}`} aria-label={`Copy ${what}`} onClick={copy}>
      <span class="row" aria-live="polite">
        {isCopied ? <Icon name="check" label="Copied" /> : <Icon name="copy" />}
      </span>
      {text}
    </button>
  );
}

export function OpenButton({ subject, what }: { subject: ContentTarget; what: string }): VNode {
  const label = `Open ${what} in an editor`;
  return (
    <button type="button" title={label} aria-label={label} onClick={() => act('open', subject)}>
      <Icon name="open" />
    </button>
  );
}

export function ClippedNote({ subject }: { subject: ContentTarget }): VNode {
  return (
    <p class="clipped muted">
      Only the start is shown.
      <button type="button" class="link" onClick={() => act('open', subject)}>
        Open all in an editor
      </button>
    </p>
  );
}

export function SourceLink({ range }: { range: Range }): VNode {
  const { firstLine } = useContext(Panel);
  const [first, last] = [range.start, range.end].map(({ line }) => firstLine + line + 1);
  return (
    <button type="button" class="source" title="Select in the source" onClick={() => act('select', range)}>
      Ln {first === last ? first : `${first}–${last}`}
    </button>
  );
}

/**
 * Makes a click anywhere on an element select its source, unless the click ends a drag over text or has a job of its
 * own. The SourceLink inside the element does the same for the keyboard.
 */
export function selectsOnClick(range: Range): { onClick(event: MouseEvent): void } {
  return {
    onClick({ target }): void {
      if (getSelection()?.toString() || (target as Element).closest('a, button')) return;
      void act('select', range);
    },
  };
}
