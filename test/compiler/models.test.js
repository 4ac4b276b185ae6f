import t from 'tap';
import { modelFinder } from '../../src/compiler/models/model.ts';
import { ROWS } from '../../src/compiler/models/table.ts';

const find = modelFinder();

t.test("a model is known by its id, in any provider's spelling", async (t) => {
  for (const [id, ...expected] of [
    ['claude-sonnet-4-20250514', 'claude', 4, 'anthropic', 200_000],
    ['claude-3-5-haiku-20241022', 'claude', 3.5, 'anthropic', 200_000],
    ['claude-opus-4-5@20251101', 'claude', 4.5, 'anthropic', 200_000],
    ['anthropic/claude-sonnet-4.6', 'claude', 4.6, 'anthropic', 1_000_000],
    [
      'arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-opus-4-6-v1',
      'claude',
      4.6,
      'bedrock',
      1_000_000,
    ],
    ['claude-opus-9-1', 'claude', 9.1, 'anthropic', 1_000_000],
    ['us.amazon.nova-pro-v1:0', 'nova', 1, 'bedrock', 300_000],
    ['gpt-35-turbo', 'gpt', 3.5, 'openai', 16_385],
    ['GPT-4o', 'gpt', 4, 'openai', 128_000],
    ['ft:gpt-4o-mini-2024-07-18:org::id', 'gpt', 4, 'openai', 128_000],
    ['gpt-5-2025-08-07', 'gpt', 5, 'openai', 400_000],
    ['gpt-5-chat-latest', 'gpt', 5, 'openai', 128_000],
    ['gpt-5.10', 'gpt', 5.9, 'openai', 1_050_000],
    ['o3-mini', 'o', 3, 'openai', 200_000],
    ['models/gemini-2.5-pro', 'gemini', 2.5, 'google', 1_048_576],
    ['gemini-flash-latest', 'gemini', Infinity, 'google', 1_000_000],
    ['gpt-oss-120b', undefined, 0, undefined, 131_072],
    ['our-gpt-5.6-proxy', undefined, 0, undefined, undefined],
  ]) {
    const { family, version, host, window } = find(id, undefined);
    t.strictSame([family, version, host, window], expected, id);
  }
});

t.test('what a model can do depends on its version, its line and its host', async (t) => {
  const FACTS = ['takesMarks', 'takesLongMarks', 'takesLaterSystem', 'bindsThinking'];
  for (const [id, host, expected] of [
    ['anthropic.claude-3-haiku-20240307-v1:0', 'bedrock', '0000'],
    ['us.anthropic.claude-3-7-sonnet-20250219-v1:0', 'bedrock', '1000'],
    ['claude-opus-4-7', 'anthropic', '1100'],
    ['claude-opus-4-8', 'anthropic', '1110'],
    ['claude-sonnet-5', 'anthropic', '1100'],
    ['claude-fable-5-1', 'anthropic', '1111'],
    ['claude-haiku-12', 'anthropic', '1111'],
    ['global.anthropic.claude-opus-5-5', 'bedrock', '1101'],
    ['claude-opus-5-5', 'openai', '0000'],
    ['gpt-5.5', 'openai', '0010'],
    ['gpt-5.6-sol', 'openai', '1010'],
    ['openai.gpt-5.6-sol', 'bedrock', '0000'],
  ]) {
    t.equal(FACTS.map((fact) => Number(find(id, host)[fact])).join(''), expected, `${id} at ${host}`);
  }
});

t.test('each model that stands in for newer ones has a window in the price list', async (t) => {
  for (const { like } of ROWS) if (like) t.ok(find(like, undefined).listing.window >= 128_000, like);
});
