import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { pretty } from '../json';
import { CopyButton } from '../ui/copy-button';
import type { Compiled } from './compile';
import { curlOf } from './curl';

interface Props {
  readonly request: Schemas['CompileRequest'];
  readonly compiled: Compiled;
  readonly pending: boolean;
}

export function ProviderRequest({ request, compiled, pending }: Props): JSX.Element {
  const listing = (title: string, copy: string, text: string): JSX.Element => (
    <section class="stack tight" aria-label={title}>
      <div class="row between">
        <h3>{title}</h3>
        <CopyButton label={copy} text={text} disabled={pending} />
      </div>
      <pre class="listing" tabIndex={0}>
        {text}
      </pre>
    </section>
  );
  return (
    <>
      {listing('What the provider gets', 'Copy as JSON', pretty(compiled.request ?? {}))}
      {compiled.headers && listing('With these headers', 'Copy the headers', pretty(compiled.headers))}
      {listing('The call to promptc', 'Copy as curl', curlOf(request))}
    </>
  );
}
