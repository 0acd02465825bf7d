import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { asTexts, defineMessages } from '../../../shared/ide';
import type { PanelState, Status } from '../../protocol';
import { CopyButton } from './actions';
import './app.css';
import { act, Panel, useQuery } from './host';
import { Icon } from './icon';
import { entriesOf } from './labels';
import { Response } from './response';
import { ResponseList } from './response-list';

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
  }),
);

function Toolbar({ state: { sourceName, adapter = '', schemaName } }: { state: PanelState }): VNode {
  const protocols = useQuery('protocols', {}) ?? {};
  return (
    <div class="row">
      <span class="grow one-line muted" title={sourceName}>
        {sourceName}
      </span>
      <select
        aria-label={texts.protocol()}
        title={texts.protocolHint()}
        value={adapter}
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

export function App({ state }: { state: PanelState }): VNode {
  const { status, totals } = state;
  const [chosen, setChosen] = useState(0);
  const current = Math.min(chosen, (totals?.responses ?? 1) - 1);
  return (
    <Panel.Provider value={state}>
      <header class="toolbar">
        <Toolbar state={state} />
        {status.phase === 'reading' && <Progress name={state.sourceName} progress={status.progress} />}
      </header>
      {(status.phase === 'cancelled' || status.phase === 'failed') && <Stopped status={status} />}
      {state.isWaiting && (
        <main class="stopped" aria-live="polite">
          <h1>{texts.waiting()}</h1>
          <p class="muted">{texts.waitingHint()}</p>
        </main>
      )}
      {totals && !state.isWaiting && (
        <div class="columns">
          {totals.responses > 1 && <ResponseList totals={totals} current={current} onChoose={setChosen} />}
          <Response index={current} count={totals.responses} />
        </div>
      )}
    </Panel.Provider>
  );
}
