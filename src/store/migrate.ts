import { readdirSync, readFileSync } from 'node:fs';
import { messageOf } from '../problem.js';
import type { Database, Transaction } from './database.js';
import { codeOf, SQLSTATE } from './failures.js';

const FOLDER = new URL('migrations/', import.meta.url);
const MIGRATION_LOCK = 7_011_947_203;

/** Runs the numbered SQL files that this database lacks. Replicas that start together take turns. */
export async function migrate(database: Database): Promise<void> {
  const files = readdirSync(FOLDER).sort();
  await database.transaction(async (transaction) => {
    await transaction.query(`select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    const done = await migrationsDone(transaction);
    const unknown = done.find((name) => !files.includes(name));
    if (unknown) throw new Error(`it was written by a newer promptc (migration ${unknown}). Upgrade this one.`);
    for (const name of files.filter((file) => !done.includes(file))) await run(transaction, name);
  });
}

/** Only reads, so that a role without the right to create tables can start once they are there. */
async function migrationsDone(transaction: Transaction): Promise<string[]> {
  const found = await transaction.query("select where to_regclass('promptc_migrations') is not null");
  if (found.length === 0) return [];
  return (await transaction.query<{ name: string }>('select name from promptc_migrations')).map(({ name }) => name);
}

async function run(transaction: Transaction, name: string): Promise<void> {
  try {
    await transaction.query('create table if not exists promptc_migrations (name text primary key)');
    await transaction.script(readFileSync(new URL(name, FOLDER), 'utf8'));
    await transaction.query('insert into promptc_migrations values ($1)', [name]);
  } catch (error) {
    if (codeOf(error) !== SQLSTATE.noPrivilege) throw error;
    const fix = 'Start promptc once with a role that may create its tables, and owns those that exist.';
    throw new Error(`this role may not run the migration ${name} (${messageOf(error)}). ${fix}`);
  }
}
