apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../template
nameSuffix: -boxer
labels:
  - pairs:
      app.kubernetes.io/component: boxer
    includeSelectors: true
images:
  - { name: stage, newName: parabox-boxer }
