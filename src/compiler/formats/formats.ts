// The console imports this file too, so nothing in this folder may need Node.
import type { Format } from '../../../schemas/formats.js';
import { aiSdk } from './ai-sdk.js';
import { anthropic } from './anthropic.js';
import { bedrock } from './bedrock.js';
import type { MessageFormat } from './format.js';
import { gemini } from './gemini.js';
import { openai } from './openai.js';
import { responses } from './responses.js';

export const DEFAULT_FORMAT: Format = 'openai';

export const FORMATS: Record<Format, MessageFormat> = {
  openai,
  responses,
  anthropic,
  bedrock,
  gemini,
  'ai-sdk': aiSdk,
};
