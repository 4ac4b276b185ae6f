import { coerceMessageLikeToMessage, trimMessages, type BaseMessage } from '@langchain/core/messages';
import { ChatPromptTemplate, MessagesPlaceholder } from '@langchain/core/prompts';
import { Dotprompt, type Message } from 'dotprompt';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import type { CompileRequest } from '../schemas/compile-request.js';
import { createClient } from '../src/client/index.js';
import { compile, configurationOf } from '../src/index.js';
import type { Corpus } from './corpus.js';
import { spokenHistory } from './histories.js';
import { duration, interleaved, perSecond, printHeader, printRow, SCALES } from './report.js';
import { withRig } from './rig.js';
import { STATE, templateOf } from './workloads.js';

const PROMPTS = 20;
const LIMIT = 4000;

type Call = (turn: number) => unknown;
type Spoken = { role: 'user' | 'assistant'; content: string };

/** The local client and the library beside Dotprompt and LangChain, whose templates and messages are made once, ahead of time. */
export function rivals(corpus: Corpus): Promise<void> {
  return withRig(async ({ service, url, key }) => {
    const textsAt = (scale: number): string[] => corpus.prompts(PROMPTS, scale).map(templateOf);
    const prompts = SCALES.flatMap((scale) =>
      textsAt(scale).map((prompt, index) => ({ name: `p${scale}-${index}`, prompt })),
    );
    await service.ok('POST', '/v1/config/apply', { prompts });
    const config = configurationOf({ prompts });
    const local = createClient({ url, key, local: true });

    const compare = async (
      name: string,
      scale: number,
      fields: CompileRequest,
      ...theirs: (Call | undefined)[]
    ): Promise<void> => {
      const requestOf = (turn: number): CompileRequest => ({
        promptRef: { name: `p${scale}-${turn % PROMPTS}` },
        state: STATE,
        ...fields,
      });
      const ours: Call[] = [(turn) => local.compile(requestOf(turn)), (turn) => compile(requestOf(turn), config)];
      const calls = [...ours, ...theirs];
      const rates = await interleaved(
        5,
        calls.map((call) => async () => (call ? perSecond(call) : 0)),
        2,
      );
      printRow(name, ...rates.map((rate) => (rate > 0 ? duration(rate) : '')));
    };
    const historyOf = (length: number): Spoken[] => spokenHistory(corpus, 'openai', length) as Spoken[];

    printHeader('Job', 'Local client', 'Library', 'Dotprompt', 'LangChain');
    for (const scale of SCALES) {
      const texts = textsAt(scale);
      await compare(`a template, at ${scale}x`, scale, {}, await dotprompt(texts, []), langChain(texts, []));
    }
    for (const length of [50, 500]) {
      const [texts, messages] = [textsAt(1), historyOf(length)];
      await compare(
        `with ${length} messages`,
        1,
        { messages },
        await dotprompt(texts, messages),
        langChain(texts, messages),
      );
    }
    for (const length of [200, 2000]) {
      const messages = historyOf(length);
      const fields = { messages, model: 'gpt-5', maxInputTokens: LIMIT };
      await compare(
        `with ${length.toLocaleString('en')} messages, cut`,
        1,
        fields,
        undefined,
        trimmed(langChain(textsAt(1), messages)),
      );
    }
    await local.close();
  });
}

async function dotprompt(texts: readonly string[], history: readonly Spoken[]): Promise<Call> {
  const library = new Dotprompt();
  const renderers = await Promise.all(texts.map((text) => library.compile(`{{role "system"}}${text}{{history}}`)));
  const messages = history.map(({ role, content }): Message => ({
    role: role === 'user' ? 'user' : 'model',
    content: [{ text: content }],
  }));
  return (turn) => renderers[turn % texts.length]?.({ input: STATE, messages });
}

function langChain(texts: readonly string[], history: readonly Spoken[]): (turn: number) => Promise<BaseMessage[]> {
  const templates = texts.map((text) =>
    ChatPromptTemplate.fromMessages([['system', text], new MessagesPlaceholder('history')], {
      templateFormat: 'mustache',
    }),
  );
  const values = { ...STATE, history: history.map(coerceMessageLikeToMessage) };
  return (turn) => (templates[turn % texts.length] as ChatPromptTemplate).formatMessages(values);
}

/** `trimMessages` asks for the count of each shorter list in turn, so this counter remembers each text's. */
function trimmed(render: (turn: number) => Promise<BaseMessage[]>): Call {
  const counts = new Map<string, number>();
  const countOf = (text: string): number =>
    counts.get(text) ?? (counts.set(text, countTokens(text)).get(text) as number);
  const tokenCounter = (messages: BaseMessage[]): number =>
    messages.reduce((sum, { content }) => sum + countOf(content as string), 0);
  return async (turn) =>
    trimMessages(await render(turn), {
      maxTokens: LIMIT,
      strategy: 'last',
      includeSystem: true,
      startOn: 'human',
      tokenCounter,
    });
}
