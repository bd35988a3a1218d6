apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../template
nameSuffix: -ja
labels:
  - pairs:
      parabox/language: ja
    includeTemplates: true
