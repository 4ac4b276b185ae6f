import type { Kind } from '../api/documents';
import { createStore } from './store';

/** Routes live in the fragment, as in `#/tags/builtin/chart?history`, so the server has one page to serve. */
export interface Route {
  readonly href: string;
  readonly section: string;
  readonly id: string;
  readonly query: URLSearchParams;
}

function readRoute(): Route {
  const [path = '', query] = (location.hash.startsWith('#/') ? location.hash.slice(2) : '').split('?');
  const [section = '', ...id] = path.split('/');
  return { href: location.hash, section, id: id.join('/'), query: new URLSearchParams(query) };
}

export const route = createStore(readRoute());
addEventListener('hashchange', () => route.set(readRoute()));

export function go(href: string): void {
  location.hash = href;
}

/** Ids hold only characters that are safe in an address. */
export function hrefOf(kind: Kind | 'release', id = '', query = ''): string {
  const path = kind === 'site' ? 'site' : `${kind}s${id && `/${id}`}`;
  return `#/${path}${query && `?${query}`}`;
}

/** Changes the address at once and in place, as for typing, which must not leave a step for Back with each letter. */
export function amend(href: string): void {
  history.replaceState(null, '', href);
  route.set(readRoute());
}
