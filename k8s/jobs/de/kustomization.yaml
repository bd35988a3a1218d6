apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../template
nameSuffix: -de
labels:
  - pairs:
      parabox/language: de
    includeTemplates: true
