apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../template
nameSuffix: -it
labels:
  - pairs:
      parabox/language: it
    includeTemplates: true
