import vocabulary from 'gpt-tokenizer/bpeRanks/cl100k_base';

/** Stands for twelve characters that wrk makes new for each request. */
export const NEVER_SEEN = '@@@@@@@@@@@@';

/** About 24,000, with the common ones first. Many of the rare ones are several tokens in o200k_base. */
const WORDS = vocabulary.flatMap((token) =>
  typeof token === 'string' && /^ [a-z]{2,}$/.test(token) ? [token.slice(1)] : [],
);

const BEYOND_LATIN_1 = [
  'Don’t say “soon” — give a date.',
  'Prices are in € unless the account says otherwise…',
  '日本語で質問された場合は、丁寧語で答えてください。',
  'Если клиент пишет по-русски, отвечайте по-русски.',
  'Mark finished steps with ✅ and open ones with ⏳.',
  'Zwroty przyjmujemy w ciągu trzydziestu dni.',
];

const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Seeded text in the shape of a system prompt: Markdown with lists, tables, code and JSON. */
export class Prose {
  constructor(private state: number) {}

  /** A whole number from `low` up to, but not including, `high`. */
  between(low: number, high: number): number {
    this.state = (Math.imul(this.state, 1_664_525) + 1_013_904_223) >>> 0;
    return low + Math.floor((this.state / 2 ** 32) * (high - low));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length)] as Item;
  }

  /** By Zipf's law, as in real text: the word of rank n comes 1/n as often as the first. */
  word(): string {
    return WORDS[Math.floor(WORDS.length ** (this.between(0, 1e6) / 1e6)) - 1] as string;
  }

  sentence(words = this.between(6, 22)): string {
    const text = Array.from({ length: words }, () => {
      const word = this.word();
      const forms = [`${word},`, `${word},`, `"${word}"`, `(${word})`, `**${word}**`, `\`${this.#name()}\``];
      return [...forms, word + this.word(), `${this.between(0, 5000)}`][this.between(0, 50)] ?? word;
    }).join(' ');
    return `${capitalized(text).replace(/,$/, '')}.`;
  }

  /** A record, as a tool might return it. */
  record(fields = this.between(2, 8)): Record<string, unknown> {
    const values = [
      () => this.sentence(3),
      () => this.between(0, 1e6) / 100,
      () => `${this.word()}_${this.between(0, 2 ** 31).toString(36)}`,
      () => this.#several(() => this.word()),
    ];
    return Object.fromEntries(Array.from({ length: fields }, () => [this.#name(), this.pick(values)()]));
  }

  /** Sentences alone, as in a chat. */
  speech(length: number): string {
    let text = this.sentence();
    while (text.length < length) text += ` ${this.sentence()}`;
    return text;
  }

  text(length: number, beyondLatin1 = false): string {
    const sentence = (): string =>
      beyondLatin1 && this.between(0, 8) === 0 ? this.pick(BEYOND_LATIN_1) : this.sentence();
    const paragraph = (): string => this.#several(sentence).join(' ');
    const list = (): string => this.#several(() => `- ${sentence()}`).join('\n');
    const blocks = [
      paragraph,
      paragraph,
      list,
      list,
      () => `## ${this.sentence(3).slice(0, -1)}\n\n${paragraph()}`,
      () => this.#several(() => `| ${this.#name()} | ${this.between(0, 999)} | ${this.sentence(4)} |`).join('\n'),
      () => `\`\`\`json\n${JSON.stringify(this.record(), null, 2)}\n\`\`\``,
      () => `\`\`\`js\n${this.#code()}\n\`\`\``,
    ];
    let text = beyondLatin1 ? `${this.sentence()} ${this.pick(BEYOND_LATIN_1)}` : this.sentence();
    while (text.length < length) text += `\n\n${this.pick(blocks)()}`;
    return text;
  }

  #code(): string {
    const line = (): string => `  const ${this.word()} = await ${this.word()}.${this.#name()}('${this.word()}');`;
    return `async function ${this.#name()}(${this.word()}) {\n${this.#several(line).join('\n')}\n}`;
  }

  #name(): string {
    return this.between(0, 2) === 0 ? `${this.word()}_${this.word()}` : this.word() + capitalized(this.word());
  }

  #several<Item>(make: () => Item): Item[] {
    return Array.from({ length: this.between(2, 6) }, make);
  }
}
