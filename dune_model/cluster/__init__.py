"""Running jobs on Dask (docs/cluster.md). Only `client` and `worker` import it."""
