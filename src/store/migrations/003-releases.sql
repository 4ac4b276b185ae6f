alter table promptc_changes
  -- Why the change was made.
  add column note text,
  -- True if an admin overruled failed tests for it, and else null.
  add column forced boolean;

-- A replica of 0.1.0 would pass over labels on tags, and serve drafts as released. It names this column whenever it
-- reads or writes a change, so from here on it keeps what it has, and marks its answers stale once there is more.
alter table promptc_changes rename column actor to author;
