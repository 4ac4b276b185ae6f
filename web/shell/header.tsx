import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Schemas } from '../api/types';
import { drafts } from '../config/drafts';
import logo from '../logo.svg';
import { signOut } from '../state/session';

const SECTIONS = new Map([
  ['', 'Playground'],
  ['apps', 'Apps'],
  ['tags', 'Tags'],
  ['prompts', 'Prompts'],
  ['site', 'Site'],
  ['audit', 'Audit log'],
]);

function leave(): void {
  if (drafts.get().size > 0 && !confirm('Sign out and discard your unsaved edits?')) return;
  drafts.set(new Map());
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
        {[...SECTIONS].map(([path, name]) => (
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
