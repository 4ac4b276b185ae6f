import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { describeField } from '../field-names';
import { ErrorNotice, Notice, Waiting } from '../ui/states';
import { Tabs } from '../ui/tabs';
import { CompiledPrompt } from './compiled-prompt';
import { Decisions } from './decisions';
import { ProviderRequest } from './provider-request';
import { TokenBar } from './token-bar';
import type { Trial } from './use-trial';
import { VerifyReply } from './verify-reply';

const TABS = { prompt: 'Compiled prompt', why: 'What applied', request: 'Provider request', verify: 'Verify a reply' };

export function ResultPane({ trial }: { trial: Trial }): JSX.Element {
  const { inputs, request, faults, outcome, prompt } = trial;
  const [tab, setTab] = useState<keyof typeof TABS>('prompt');
  const data = request && outcome.data;
  const pending = request !== undefined && outcome.pending;

  const content = (): JSX.Element | JSX.Element[] => {
    if (faults.length > 0) {
      return faults.map(({ field, message }) => (
        <Notice key={field} tone="error" title={describeField([field])}>
          {message}
        </Notice>
      ));
    }
    const refused = data?.refusal && <ErrorNotice title="This does not compile" error={data.refusal} />;
    if (tab === 'verify' && request) return <VerifyReply request={request} reply={inputs.reply} refused={refused} />;
    if (!data) return <Waiting query={outcome} />;
    const { compiled } = data;
    if (!compiled) return refused as JSX.Element;
    if (tab === 'prompt') return <CompiledPrompt compiled={compiled} pending={pending} />;
    if (tab === 'why') return <Decisions compiled={compiled} workflow={data.request.workflow ?? prompt.workflow} />;
    return <ProviderRequest request={data.request} compiled={compiled} pending={pending} />;
  };

  return (
    <section class="panel result" aria-label="Result" aria-busy={pending}>
      {pending && data && <span class="badge updating">Updating…</span>}
      <TokenBar compiled={data?.compiled} budget={data?.request.maxTokens ?? prompt.maxTokens} />
      <Tabs label="Views of the result" tabs={TABS} selected={tab} onSelect={setTab}>
        <div key={tab} class="result-body stack" tabIndex={0}>
          {content()}
        </div>
      </Tabs>
    </section>
  );
}
