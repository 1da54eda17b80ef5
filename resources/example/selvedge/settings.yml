# The time that previews take as now, in UTC. The samples end here, so freshness checks do not go stale.
as_of: 2026-03-16 06:00:00
