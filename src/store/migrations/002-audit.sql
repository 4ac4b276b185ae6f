alter table promptc_changes
  -- The id of the key that made the change. Null for the server's own key, and in rows from before this column.
  add column key_id text,
  -- For a rollback: the version that it wrote again.
  add column restored_from integer;
