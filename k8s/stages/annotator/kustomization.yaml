apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../template
nameSuffix: -annotator
labels:
  - pairs:
      app.kubernetes.io/component: annotator
    includeSelectors: true
images:
  - { name: stage, newName: parabox-annotator }
components:
  - ../encoder
