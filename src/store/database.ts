export interface Session {
  query<Row>(sql: string, parameters?: unknown[], timeoutMs?: number): Promise<Row[]>;
}

export interface Transaction extends Session {
  /** Runs several statements. */
  script(sql: string): Promise<unknown>;
}

/** What Postgres and PGlite have in common. */
export interface Database extends Session {
  /** True when no other process can write, so there is nothing to poll for or wait out. */
  readonly exclusive: boolean;
  transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}
