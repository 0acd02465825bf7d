import type { ComponentChildren, VNode } from 'preact';
import { asTexts, defineMessages } from '../../../shared/ide';
import type { PanelState, Status } from '../../protocol';
import { CopyButton } from './actions';
import './app.css';
import { Browser } from './browser';
import { act, Panel, useQuery } from './host';
import { Icon, type IconName } from './icon';
import { entriesOf } from './labels';
import { useViewState } from './view-state';

const texts = asTexts(
  defineMessages('panel-toolbar', {
    protocol: 'Protocol',
    protocolHint: 'Read the input as this protocol',
    detectProtocol: 'Detect protocol',
    schema: 'Schema',
    chosenSchema: 'Schema: {name}',
    schemaHint: 'Validate the answer against a JSON Schema',
    copyReport: 'Copy for a bug report',
    waiting: 'Waiting for traffic',
    waitingHint: 'Run your application in the terminal "Record traffic". Each call appears here when it ends.',
    reading: 'Reading',
    readingFile: 'Reading {name}',
    cancel: 'Cancel',
    failed: 'The input could not be read',
    cancelled: 'Reading was cancelled',
    retry: 'Read again',
    replaced: 'The log was replaced, so its earlier responses are gone. The panel now follows the new one.',
    dismiss: 'Dismiss',
    brokenSchema: '{name} is missing or is no longer a JSON Schema, so answers are not validated against it.',
  }),
);

function Toolbar({ state: { sourceName, session, schemaName } }: { state: PanelState }): VNode {
  const protocols = useQuery('protocols', {}) ?? {};
  return (
    <div class="row">
      <span class="grow one-line muted" title={sourceName}>
        {sourceName}
      </span>
      <select
        aria-label={texts.protocol()}
        title={texts.protocolHint()}
        value={session.adapter ?? ''}
        onChange={({ currentTarget }) => act('setAdapter', currentTarget.value)}
      >
        <option value="">{texts.detectProtocol()}</option>
        {entriesOf(protocols).map(([id, label]) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </select>
      <button
        type="button"
        class="schema"
        title={texts.schemaHint()}
        aria-label={schemaName ? texts.chosenSchema({ name: schemaName }) : texts.schema()}
        onClick={() => act('chooseSchema')}
      >
        <Icon name="braces" />
        <span class="one-line">{schemaName ?? texts.schema()}</span>
      </button>
      <CopyButton target={{ what: 'report' }} label={texts.copyReport()} icon="bug" />
    </div>
  );
}

function Progress({ name, progress }: { name: string; progress: number }): VNode {
  return (
    <div class="progress row">
      <progress aria-label={texts.reading()} value={progress} />
      <span class="one-line">{texts.readingFile({ name })}</span>
      <span class="grow muted">{Math.floor(progress * 100)}%</span>
      <button type="button" class="link" onClick={() => act('cancel')}>
        {texts.cancel()}
      </button>
    </div>
  );
}

function Stopped({ status }: { status: Status }): VNode {
  return (
    <main class="stopped" aria-live="polite">
      <h1>{status.phase === 'failed' ? texts.failed() : texts.cancelled()}</h1>
      {status.phase === 'failed' && <p class="muted">{status.reason}</p>}
      <button type="button" class="primary" onClick={() => act('retry')}>
        {texts.retry()}
      </button>
    </main>
  );
}

function Notice({ icon, text, children }: { icon: IconName; text: string; children?: ComponentChildren }): VNode {
  return (
    <div class="notice row" role="alert">
      <Icon name={icon} />
      <p class="grow">{text}</p>
      {children}
    </div>
  );
}

export function App({ state }: { state: PanelState }): VNode {
  const { status, totals } = state;
  const [view, change] = useViewState(state.session);
  return (
    <Panel.Provider value={state}>
      <header class="toolbar">
        <Toolbar state={state} />
        {status.phase === 'reading' && <Progress name={state.sourceName} progress={status.progress} />}
      </header>
      {view.showsReplacement && (
        <Notice icon="info" text={texts.replaced()}>
          <button type="button" title={texts.dismiss()} onClick={() => change({ showsReplacement: false })}>
            <Icon name="close" />
          </button>
        </Notice>
      )}
      {state.isSchemaBroken && <Notice icon="warning" text={texts.brokenSchema({ name: state.schemaName ?? '' })} />}
      {(status.phase === 'cancelled' || status.phase === 'failed') && <Stopped status={status} />}
      {state.isWaiting && (
        <main class="stopped" aria-live="polite">
          <h1>{texts.waiting()}</h1>
          <p class="muted">{texts.waitingHint()}</p>
        </main>
      )}
      {totals && !state.isWaiting && <Browser key={view.replacements} totals={totals} view={view} change={change} />}
    </Panel.Provider>
  );
}
