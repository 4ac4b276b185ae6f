import type { JSX } from 'preact';
import { FORMATS } from '../../src/compiler/formats/formats';
import type { Format, Schemas } from '../api/types';
import { pretty } from '../json';
import { CopyButton } from '../ui/copy-button';
import { Choice, Switch, type Options } from '../ui/fields';
import type { Compiled } from './compile';
import { curlOf } from './curl';
import { changeInputs, type Inputs } from './inputs';
import { convertMessages } from './messages';

const PROVIDERS: Options<Format> = Object.entries(FORMATS).map(([name, { title }]) => [name as Format, title]);

export function ProviderChoice({ inputs }: { inputs: Inputs }): JSX.Element {
  return (
    <>
      <Choice
        label="Provider"
        options={PROVIDERS}
        value={inputs.format}
        onChange={(format) =>
          changeInputs({ format, messages: convertMessages(inputs.messages, inputs.format, format) })
        }
      />
      {['anthropic', 'bedrock'].includes(inputs.format) && (
        <Switch
          label="Mark the cacheable prefix"
          value={inputs.cacheBreakpoint}
          onChange={(cacheBreakpoint) => changeInputs({ cacheBreakpoint })}
        />
      )}
    </>
  );
}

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
      {listing('The call to promptc', 'Copy as curl', curlOf(request))}
    </>
  );
}
