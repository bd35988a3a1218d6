"""Projects a whole corpus into a folder of parts, which any number of shards can share."""
