import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Schemas } from '../api/types';
import type { Query } from '../state/use-query';
import { ErrorNotice, Notice, Waiting } from '../ui/states';
import { Tabs } from '../ui/tabs';
import type { Outcome } from './compile';
import { CompiledPrompt } from './compiled-prompt';
import { Decisions } from './decisions';
import { JSON_INPUTS, type Inputs, type Reading } from './inputs';
import { ProviderChoice, ProviderRequest } from './provider-request';
import { TokenBar } from './token-bar';
import { VerifyReply } from './verify-reply';

const TABS = { prompt: 'Compiled prompt', why: 'What applied', request: 'Provider request', verify: 'Verify a reply' };

interface Props {
  readonly inputs: Inputs;
  readonly reading: Reading;
  readonly outcome: Query<Outcome>;
  readonly stored?: Schemas['Prompt'];
}

export function ResultPane({ inputs, reading, outcome, stored }: Props): JSX.Element {
  const [tab, setTab] = useState<keyof typeof TABS>('prompt');
  const data = reading.request && outcome.data;
  const pending = reading.request !== undefined && outcome.pending;

  const content = (): JSX.Element | JSX.Element[] => {
    if (!reading.request) {
      return reading.faults.map(([input, message]) => (
        <Notice key={input} tone="error" title={JSON_INPUTS[input]}>
          {message}
        </Notice>
      ));
    }
    if (tab === 'verify') return <VerifyReply request={reading.request} reply={inputs.reply} />;
    if (!data) return <Waiting query={outcome} />;
    const { compiled, request, refusal } = data;
    if (!compiled) return <ErrorNotice title="This does not compile" error={refusal as Error} />;
    if (tab === 'prompt') return <CompiledPrompt compiled={compiled} pending={pending} />;
    if (tab === 'why') return <Decisions compiled={compiled} workflow={request.workflow ?? stored?.workflow} />;
    return <ProviderRequest request={request} compiled={compiled} pending={pending} />;
  };

  return (
    <section class="panel result" aria-label="Result" aria-busy={pending}>
      {pending && data && <span class="badge updating">Updating…</span>}
      <TokenBar compiled={data?.compiled} budget={data?.request.maxTokens ?? stored?.maxTokens} />
      <Tabs label="Views of the result" tabs={TABS} selected={tab} onSelect={setTab}>
        <div key={tab} class="result-body stack" tabIndex={0}>
          {tab === 'request' && <ProviderChoice inputs={inputs} />}
          {content()}
        </div>
      </Tabs>
    </section>
  );
}
