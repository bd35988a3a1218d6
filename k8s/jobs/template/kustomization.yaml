apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: parabox
resources:
  - job.yaml
components:
  - ../../restricted
replacements:
  - source: { kind: Job, fieldPath: spec.completions }
    targets:
      - select: { kind: Job }
        fieldPaths: ["spec.template.spec.containers.0.env.[name=PARABOX_SHARDS].value"]
