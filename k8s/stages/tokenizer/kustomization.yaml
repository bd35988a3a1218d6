apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../template
nameSuffix: -tokenizer
labels:
  - pairs:
      app.kubernetes.io/component: tokenizer
    includeSelectors: true
images:
  - { name: stage, newName: parabox-tokenizer }
