-- One row per township report and recipient.
select * exclude (recipients), unnest(recipients) as recipient from routes
