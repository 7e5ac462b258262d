insert into stages
values ($stage, $status, $reason, $problems, $fingerprint, $finished_at, $seconds)
