/** A text in UTF-16. A loop reads that three times as fast as the characters of a string. */
export class Units {
  readonly units: Uint16Array;
  readonly #bytes: Buffer;

  constructor(readonly room: number) {
    this.units = new Uint16Array(room);
    this.#bytes = Buffer.from(this.units.buffer);
  }

  /** Returns its length. */
  write(text: string): number {
    return this.#bytes.write(text, 'utf16le') >> 1;
  }
}

/** Gives the same holder for every text that fits it, so what it holds lasts only until the next call. */
export function reusing<Holder extends Units>(make: (room: number) => Holder): (text: string) => Holder {
  const reused = make(8192);
  return ({ length }) => (length <= reused.room ? reused : make(length));
}
