import type { ComponentChildren, JSX } from 'preact';
import { answerOf, api } from '../api/client';
import type { Schemas } from '../api/types';
import { CodeEditor } from '../editor/code-editor';
import { valueOf } from '../editor/places';
import { useQuery } from '../state/use-query';
import { CopyButton } from '../ui/copy-button';
import { Findings } from '../ui/findings';
import { Notice, Waiting } from '../ui/states';
import { typeInputs } from './inputs';

interface Props {
  readonly request: Schemas['CompileRequest'];
  readonly reply: string;
  /** Why the prompt does not compile. There is then nothing to judge the reply by. */
  readonly refused?: ComponentChildren;
}

export function VerifyReply({ request, reply, refused }: Props): JSX.Element {
  const body = { ...request, reply };
  const query = useQuery(
    reply === '' || refused ? undefined : JSON.stringify(body),
    (signal) => answerOf(api.POST('/v1/verify', { body, signal })),
    { typed: true },
  );
  const report = query.pending ? undefined : query.data;
  const findings = (report?.problems ?? []).map((problem) => ({
    ...problem,
    severity: 'error' as const,
    field: ['reply'],
  }));
  return (
    <>
      <CodeEditor
        label="Reply"
        language="text"
        placeholder="Paste a model's reply, to check it against what this prompt told the model."
        value={reply}
        holds={valueOf('reply')}
        findings={findings}
        onChange={(text) => typeInputs({ reply: text })}
      />
      {refused || (reply !== '' && !report && <Waiting query={query} />)}
      {report?.ok && <Notice tone="ok">The reply follows its instructions.</Notice>}
      {findings.length > 0 && <Findings findings={findings} />}
      {report?.repairPrompt && (
        <section class="stack tight">
          <div class="row between">
            <h3>A message that asks the model to mend it</h3>
            <CopyButton label="Copy the message" text={report.repairPrompt} />
          </div>
          <pre class="listing">{report.repairPrompt}</pre>
        </section>
      )}
    </>
  );
}
