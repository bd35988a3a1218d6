# The corpus volume and a Job for each language. For one language: kubectl apply -k k8s/jobs/de
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - corpus.yaml
  - de
  - it
  - nl
  - ja
