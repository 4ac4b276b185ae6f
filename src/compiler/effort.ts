export class EffortExceeded extends Error {}

/** Counts the characters that a compile reads and writes, so that a server can move a heavy one off its main thread. */
export class Effort {
  constructor(private left: number = Infinity) {}

  spend(characters: number): void {
    this.left -= characters;
    if (this.left < 0) throw new EffortExceeded();
  }
}
