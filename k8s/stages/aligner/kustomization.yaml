apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../template
nameSuffix: -aligner
labels:
  - pairs:
      app.kubernetes.io/component: aligner
    includeSelectors: true
images:
  - { name: stage, newName: parabox-aligner }
components:
  - ../encoder
