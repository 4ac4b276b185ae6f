import { render } from 'preact';
import { App } from './shell/app';
import { startSession } from './state/session';
import './styles/index.css';

startSession();
render(<App />, document.body);
