export interface Session {
  query<Row>(sql: string, parameters?: unknown[], timeoutMs?: number): Promise<Row[]>;
}

export interface Transaction extends Session {
  /** Runs several statements. */
  script(sql: string): Promise<unknown>;
}

/** What Postgres and PGlite have in common. Only a server that takes writes gets to answer a query. */
export interface Database extends Session {
  /** True when no other process can write, so there is nothing to poll for or wait out. */
  readonly exclusive: boolean;
  /** A connection that is kept for the lease, so that its queries never wait for another to be freed or opened. */
  readonly reserved: Session;
  /** Gives the cause, if the database ends in a way that only a new start can mend. */
  readonly lost?: Promise<Error>;
  transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}
