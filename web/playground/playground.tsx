import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { route } from '../state/route';
import { TYPING_PAUSE_MS, useQuery } from '../state/use-query';
import { Waiting } from '../ui/states';
import { compile } from './compile';
import { loadExample, pickApp } from './example';
import { InputPane } from './input-pane';
import { changeInputs, playgroundInputs, readInputs, type Inputs } from './inputs';
import { ResultPane } from './result-pane';
import { loadStoredPrompt } from './stored-prompt';

export function Playground(): JSX.Element {
  const inputs = playgroundInputs.use();
  const example = useQuery(inputs ? undefined : 'example', loadExample);
  return inputs ? <Workbench inputs={inputs} /> : <Waiting query={example} />;
}

/** Other screens link here with `?app=` or `?prompt=`. */
function followLink(): void {
  const { query } = route.get();
  const [app, name] = [query.get('app'), query.get('prompt')];
  if (app) pickApp(app);
  if (name) changeInputs({ promptRef: { name } });
  if (app || name) location.replace('#/');
}

function Workbench({ inputs }: { inputs: Inputs }): JSX.Element {
  useLayoutEffect(followLink, [route.use()]);
  const reading = readInputs(inputs);
  const { request } = reading;
  const { promptRef } = inputs;
  const outcome = useQuery(request && JSON.stringify(request), (signal) => compile(request!, signal), TYPING_PAUSE_MS);
  const storedQuery = useQuery(promptRef && JSON.stringify(promptRef), (signal) =>
    loadStoredPrompt(promptRef!, signal),
  );
  const stored = promptRef && !storedQuery.pending ? storedQuery.data?.chosen : undefined;
  return (
    <div class="playground">
      <h1 class="unseen">Playground</h1>
      <InputPane inputs={inputs} reading={reading} outcome={outcome} storedQuery={storedQuery} stored={stored} />
      <ResultPane inputs={inputs} reading={reading} outcome={outcome} stored={stored} />
    </div>
  );
}
