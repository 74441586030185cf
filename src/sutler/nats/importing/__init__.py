"""`sutler import`: manifests that adopt what a live account, an nsc store or NACK already has."""
