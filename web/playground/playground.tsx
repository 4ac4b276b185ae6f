import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { keyOf } from '../api/documents';
import { drafts } from '../config/drafts';
import { amend, route } from '../state/route';
import { useQuery } from '../state/use-query';
import { Waiting } from '../ui/states';
import { InputPane } from './input-pane';
import { choosePrompt, playgroundInputs, type Inputs } from './inputs';
import { ResultPane } from './result-pane';
import { inputsOf, pickApp } from './starts';
import { useTrial } from './use-trial';

export function Playground(): JSX.Element {
  const inputs = playgroundInputs.use();
  const example = useQuery(inputs ? undefined : 'example', async (signal) => {
    const first = await inputsOf('template');
    if (!signal.aborted) playgroundInputs.set(first);
  });
  return inputs ? <Workbench inputs={inputs} /> : <Waiting query={example} />;
}

/** Other screens link here with `?app=` or `?prompt=`. A prompt opens as it was there, so with its unsaved edit. */
function followLink(): void {
  const { query } = route.get();
  const [app, name] = [query.get('app'), query.get('prompt')];
  if (app) pickApp(app);
  if (name) choosePrompt({ name }, keyOf({ kind: 'prompt', id: name }) in drafts.get());
  if (app || name) amend('#/');
}

function Workbench({ inputs }: { inputs: Inputs }): JSX.Element {
  useLayoutEffect(followLink, [route.use()]);
  const trial = useTrial(inputs);
  return (
    <div class="playground">
      <h1 class="unseen">Playground</h1>
      <InputPane trial={trial} />
      <ResultPane trial={trial} />
    </div>
  );
}
