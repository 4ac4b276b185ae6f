-- The whole store: every change to every document, label and key. Rows are only ever added, except that
-- restoring an exported history into a new store replaces that store's first revision.
create table promptc_changes (
  -- Counts from 1 without gaps. Two writers that race for a number collide here, so revisions commit in order.
  seq integer primary key,
  -- Shared by the changes of one write.
  revision integer not null,
  -- Random for each write. It tells this history from another that reuses its numbers after a restore.
  stamp uuid not null,
  kind text not null,
  id text collate "C" not null,
  version integer not null,
  action text not null,
  at timestamptz not null,
  actor text not null,
  -- JSON, or null for a deletion. Not jsonb, which reorders keys and refuses NUL.
  body text
);

create index promptc_changes_by_document on promptc_changes (kind, id, seq);
