apiVersion: v1
kind: ConfigMap
metadata:
  name: parabox-settings
data:
  PARABOX_TOKENIZER: parabox-tokenizer:50051
  PARABOX_ALIGNER: parabox-aligner:50051
  PARABOX_PROJECTOR: parabox-projector:50051
  PARABOX_BOXER: parabox-boxer:50051
  PARABOX_ANNOTATOR: parabox-annotator:50051
  PARABOX_ENCODER: labse
---
# It has no values, so no cluster runs on a published key and applying it again erases nothing.
# The gateway and Redis wait until you add `api-keys` and `redis-password`: see docs/deployment.md.
apiVersion: v1
kind: Secret
metadata:
  name: parabox-keys
type: Opaque
