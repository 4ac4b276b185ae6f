import { readdirSync, readFileSync } from 'node:fs';
import type { Database } from './database.js';

const FOLDER = new URL('migrations/', import.meta.url);
const MIGRATION_LOCK = 7_011_947_203;

/** Runs the numbered SQL files that this database lacks. Replicas that start together take turns. */
export async function migrate(database: Database): Promise<void> {
  const files = readdirSync(FOLDER).sort();
  await database.transaction(async (transaction) => {
    await transaction.query(`select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    await transaction.query('create table if not exists promptc_migrations (name text primary key)');
    const done = (await transaction.query<{ name: string }>('select name from promptc_migrations')).map(
      ({ name }) => name,
    );
    const unknown = done.find((name) => !files.includes(name));
    if (unknown) throw new Error(`it was written by a newer promptc (migration ${unknown}). Upgrade this one.`);
    for (const name of files.filter((file) => !done.includes(file))) {
      await transaction.script(readFileSync(new URL(name, FOLDER), 'utf8'));
      await transaction.query('insert into promptc_migrations values ($1)', [name]);
    }
  });
}
