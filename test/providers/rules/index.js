// The providers' rules, written from their documents and not from promptc's source. Each says whether it holds for a
// call, which is `{api, model, headers, body}`.
import { anthropic } from './anthropic.js';
import { bedrock } from './bedrock.js';
import { gemini } from './gemini.js';
import { openai, responses } from './openai.js';

export const RULES = { anthropic, bedrock, openai, responses, gemini };

export const brokenRules = ({ headers = {}, ...call }) =>
  Object.entries(RULES[call.api]).flatMap(([name, holds]) => (holds({ ...call, headers }) ? [] : [name]));
