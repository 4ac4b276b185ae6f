// In the AI SDK a cache mark is a provider option, which only that provider's package reads.
import type { CacheTtl } from '../../../schemas/call.js';
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import { extended, fieldOf, NONE, objectsIn, ttlField, ttlsOf } from './content.js';
import type { MarkFormat } from './format.js';
import { originalOf, type Host } from './message.js';

interface MarkOption {
  /** The spellings that are read. The first of each is written. */
  readonly packages: readonly [string, ...string[]];
  readonly names: readonly [string, ...string[]];
  valueFor(ttl: CacheTtl): JsonObject;
}

const OPTIONS: Partial<Record<Host, MarkOption>> = {
  anthropic: {
    packages: ['anthropic'],
    names: ['cacheControl', 'cache_control'],
    valueFor: (ttl) => ({ type: 'ephemeral', ...ttlField(ttl) }),
  },
  bedrock: {
    packages: ['bedrock', 'amazonBedrock'],
    names: ['cachePoint'],
    valueFor: (ttl) => ({ type: 'default', ...ttlField(ttl) }),
  },
  openai: { packages: ['openai'], names: ['promptCacheBreakpoint'], valueFor: () => ({ mode: 'explicit' }) },
};

type ByPackage = Record<string, JsonObject | undefined>;

/** `holder` is a message or a part. */
export function marked(holder: JsonObject, ttl: CacheTtl, host: Host | undefined): JsonObject {
  const option = host && OPTIONS[host];
  if (!option) return holder;
  const given = holder.providerOptions as ByPackage | undefined;
  const key = option.packages.findLast((name) => given?.[name]) ?? option.packages[0];
  const providerOptions = { ...given, [key]: { ...given?.[key], [option.names[0]]: option.valueFor(ttl) } };
  return extended(holder, { providerOptions });
}

function marksOn(holder: unknown, host: Host): readonly CacheTtl[] {
  const [given, option] = [fieldOf(holder, 'providerOptions'), OPTIONS[host]];
  if (!given || !option) return NONE;
  const values = option.packages.flatMap((key) => option.names.map((name) => fieldOf(fieldOf(given, key), name)));
  return ttlsOf(values.find((value) => value != null));
}

/** Only Bedrock's package sends on more marks than its provider takes. */
function strip(holder: JsonObject): JsonObject {
  const bare = { ...holder };
  if (Array.isArray(holder.content)) bare.content = objectsIn(holder.content).map(strip);
  if (!isJsonObject(holder.providerOptions)) return bare;
  const byPackage = Object.entries(holder.providerOptions as ByPackage).map(([key, options]) => {
    const { cachePoint: _mark, ...others } = options ?? {};
    return [key, others];
  });
  return { ...bare, providerOptions: Object.fromEntries(byPackage) };
}

export const aiSdkMarks: MarkFormat = {
  lookBack: 20,

  fits({ type, raw }, { role }, host) {
    if (type === 'toolResult')
      return role === 'tool' && (host !== 'openai' || fieldOf(raw.output, 'type') !== 'content');
    if (role === 'assistant') return host !== 'openai' && type === 'text';
    if (raw?.type !== 'file') return type === 'text' || type === 'media';
    // Bedrock refuses a mark straight after a document, unless that is a PDF.
    return host !== 'bedrock' || /^(?:image|application\/pdf)/.test(raw.mediaType as string);
  },

  on(part, message, host) {
    // A message's own mark stands for one on its last part.
    const outer = part === message.parts.at(-1) ? marksOn(originalOf(message), host) : NONE;
    if (part.type !== 'toolResult') return outer.length > 0 ? outer : marksOn(part.raw, host);
    const { output } = part.raw;
    return [...objectsIn(fieldOf(output, 'value')), output, part.raw]
      .flatMap((each) => marksOn(each, host))
      .concat(outer);
  },

  stripFor: (host) => (host === 'bedrock' ? strip : undefined),
};
