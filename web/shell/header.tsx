import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Schemas } from '../api/types';
import logo from '../logo.svg';
import { unsavedWork } from '../state/kept';
import { signOut } from '../state/session';

const SECTIONS = new Map([
  ['', 'Playground'],
  ['apps', 'Apps'],
  ['tags', 'Tags'],
  ['prompts', 'Prompts'],
  ['site', 'Site'],
  ['releases', 'Releases'],
  ['audit', 'Audit log'],
  ['keys', 'Keys'],
]);

function leave(): void {
  if (!unsavedWork() || confirm('Sign out, and discard your unsaved edits and what you typed in the playground?'))
    signOut();
}

export function Header({ caller, section }: { caller: Schemas['Caller']; section: string }): JSX.Element {
  useEffect(() => {
    document.title = `${SECTIONS.get(section) ?? 'Not found'} · promptc`;
  }, [section]);
  return (
    <header class="top">
      <span class="brand">
        <img src={logo} alt="" width={24} height={24} /> promptc
      </span>
      <nav aria-label="Sections">
        {[...SECTIONS]
          .filter(([path]) => path !== 'keys' || caller.role === 'admin')
          .map(([path, name]) => (
            <a key={path} href={`#/${path}`} aria-current={path === section ? 'page' : undefined}>
              {name}
            </a>
          ))}
      </nav>
      <div class="row">
        <a href="docs" target="_blank" rel="noreferrer">
          API reference
        </a>
        <span class="muted">{caller.name}</span>
        {caller.role === 'viewer' && <span class="badge">Read-only</span>}
        <button type="button" onClick={leave}>
          Sign out
        </button>
      </div>
    </header>
  );
}
