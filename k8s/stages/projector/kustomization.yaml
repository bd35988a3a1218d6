apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../template
nameSuffix: -projector
labels:
  - pairs:
      app.kubernetes.io/component: projector
    includeSelectors: true
images:
  - { name: stage, newName: parabox-projector }
