/** Stands for twelve characters that wrk makes new for each request. */
export const NEVER_SEEN = '@@@@@@@@@@@@';

const WORDS =
  `the to a of and you that is in for it with your if not or be as on when are this customer user an their can
only from should answer they by ask about before each at any one never do have what which more than question order
always use give reply account keep tell them first then every other information request make short clear help product
support tool result policy check explain offer number step date language detail team payment refund delivery message
polite plain list table source summary price plan invoice address confirm example reason problem issue change manager
contract warranty shipment subscription discount history identity document reference guideline escalate apologise
estimate recommend compare translate summarise clarify prioritise acknowledge troubleshoot reschedule authenticate
available relevant specific personal internal previous uncertain sensitive accurate ambiguous confidential overdue
briefly carefully directly politely usually otherwise whenever unless instead within during between without against
warehouse courier timezone spreadsheet dashboard onboarding chargeback entitlement jurisdiction reimbursement
prerequisite workaround misconfigured nonrefundable deprecation idempotent webhook SKU API VAT CSV 24 30 90 1,500 4.2`.split(
    /\s+/,
  );

const BEYOND_LATIN_1 = [
  'Don’t say “soon” — give a date.',
  'Prices are in € unless the account says otherwise…',
  '日本語で質問された場合は、丁寧語で答えてください。',
  'Если клиент пишет по-русски, отвечайте по-русски.',
  'Mark finished steps with ✅ and open ones with ⏳.',
  'Zwroty przyjmujemy w ciągu trzydziestu dni.',
];

/** Seeded text in the shape of a system prompt: headings, paragraphs and lists, with common words more frequent. */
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

  sentence(words = this.between(6, 22)): string {
    const text = Array.from({ length: words }, () => {
      const word = WORDS[this.between(0, this.between(1, WORDS.length + 1))] as string;
      return [`${word},`, `"${word}"`, `(${word})`, `${word},`][this.between(0, 50)] ?? word;
    }).join(' ');
    return `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/,$/, '')}.`;
  }

  text(length: number, beyondLatin1 = false): string {
    const several = (make: () => string, separator: string): string =>
      Array.from({ length: this.between(2, 6) }, make).join(separator);
    const sentence = (): string =>
      beyondLatin1 && this.between(0, 8) === 0 ? this.pick(BEYOND_LATIN_1) : this.sentence();
    let text = beyondLatin1 ? `${this.sentence()} ${this.pick(BEYOND_LATIN_1)}` : this.sentence();
    while (text.length < length) {
      const kind = this.between(0, 5);
      if (kind === 0) text += `\n\n## ${this.sentence(3).slice(0, -1)}`;
      text += `\n\n${kind === 1 ? several(() => `- ${sentence()}`, '\n') : several(sentence, ' ')}`;
    }
    return `${text.slice(0, text.lastIndexOf(' ', length)).replace(/\W+$/, '')}.`;
  }
}
