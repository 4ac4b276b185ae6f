// The official SDKs' own types. A project has only some of the SDKs, and the compiler must pass over the others. Only a
// comment in this form is kept in the declarations.
/* oxlint-disable typescript/ban-ts-comment, typescript/prefer-ts-expect-error */
/** @ts-ignore */
import type { Anthropic } from '@anthropic-ai/sdk';
/** @ts-ignore */
import type { ConverseCommandInput, Message as ConverseMessage } from '@aws-sdk/client-bedrock-runtime';
/** @ts-ignore */
import type { Content, GenerateContentParameters } from '@google/genai';
/** @ts-ignore */
import type { ModelMessage, SystemModelMessage } from 'ai';
/** @ts-ignore */
import type { OpenAI } from 'openai';
import type { CompileRequest } from '../../../schemas/compile-request.js';
import type { CompileResult } from '../../../schemas/compile-result.js';
import type * as Bodies from '../../../schemas/formats.js';
import type { Format } from '../../../schemas/formats.js';

export type { ConverseCommandInput, GenerateContentParameters };

interface Messages {
  openai: OpenAI.ChatCompletionMessageParam;
  responses: OpenAI.Responses.ResponseInputItem;
  anthropic: Anthropic.MessageParam | Anthropic.Beta.BetaMessageParam;
  bedrock: ConverseMessage;
  gemini: Content;
  'ai-sdk': ModelMessage;
}

/** One message of a format's history, as its SDK has it. */
export type MessageOf<F extends Format> = Messages[F];

type Claude<Message> = [Message] extends [Anthropic.MessageParam]
  ? Anthropic.MessageCreateParamsNonStreaming
  : Anthropic.Beta.MessageCreateParamsNonStreaming;

/** Without `stream`, so that it suits the SDKs' streaming calls too. */
interface Requests<Message> {
  openai: Omit<OpenAI.ChatCompletionCreateParamsNonStreaming, 'stream'>;
  responses: Omit<OpenAI.Responses.ResponseCreateParamsNonStreaming, 'stream'>;
  anthropic: Omit<Claude<Message>, 'stream'>;
  bedrock: unknown;
  gemini: unknown;
  // The names of the tools are known only to the caller's `tools`, so they are left out here.
  'ai-sdk': { system?: SystemModelMessage[]; messages: ModelMessage[] };
}

interface HttpBodies {
  openai: Bodies.OpenAiRequest;
  responses: Bodies.ResponsesRequest;
  anthropic: Bodies.AnthropicRequest;
  bedrock: Bodies.BedrockRequest;
  gemini: Bodies.GeminiRequest;
  'ai-sdk': Bodies.AiSdkRequest;
}

type Given<Field extends keyof CompileRequest> = { [Name in Field]: NonNullable<CompileRequest[Name]> };

/** A compile request whose `messages` have the SDK's own type. */
export type RequestIn<F extends Format, Message = MessageOf<F>> = Omit<
  CompileRequest,
  'format' | 'messages' | 'state'
> & {
  format?: F | null;
  messages?: readonly Message[] | null;
  /** An interface's value has no index signature. */
  state?: object | null;
};

/** One that leaves `format` to its stored prompt. */
export type AnyRequest = CompileRequest | RequestIn<Format> | RequestIn<never, object>;

/** An answer whose `request` goes into the format's SDK. */
export type CallIn<F extends Format, Message = MessageOf<F>> = Omit<CompileResult, 'request'> & {
  request: Requests<Message>[F] & HttpBodies[F];
  model: string;
};

/** Without a model, `request` has only the system text and the messages. */
export type FragmentIn<F extends Format, Message = MessageOf<F>> = Omit<CompileResult, 'request'> & {
  request: Omit<Requests<Message>[F], 'model' | 'max_tokens'> & HttpBodies[F];
};

type Maybe<Result, IsAsync> = IsAsync extends true ? Promise<Result> : Result;

/** A compile, typed by its `format`. A stored prompt is taken to have a model. */
export interface TypedCompile<Rest extends unknown[], IsAsync extends boolean> {
  <F extends Format = 'openai', Message extends MessageOf<F> = never>(
    request: RequestIn<F, Message> & (Given<'model'> | Given<'promptRef'>),
    ...rest: Rest
  ): Maybe<CallIn<F, Message>, IsAsync>;
  <F extends Format = 'openai', Message extends MessageOf<F> = never>(
    request: RequestIn<F, Message> & ({ messages: readonly Message[] } | Given<'chat'>),
    ...rest: Rest
  ): Maybe<FragmentIn<F, Message>, IsAsync>;
  (request: CompileRequest | RequestIn<never, object>, ...rest: Rest): Maybe<CompileResult, IsAsync>;
}
