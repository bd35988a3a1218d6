apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../template
nameSuffix: -nl
labels:
  - pairs:
      parabox/language: nl
    includeTemplates: true
