import '../translation';
import { render } from 'preact';
import '../theme.css';
import { App } from './app';
import { connectToHost } from './host';

connectToHost((state) => render(<App key={state.session.sourceId} state={state} />, document.body));
