insert into store.runs
select coalesce(max(run_id), 0) + 1, $started_at, $finished_at, $ok, $stages, $problems
from store.runs
