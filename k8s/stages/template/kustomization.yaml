# What every stage runs on. Each folder beside this one gives it a name and an image.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - stage.yaml
components:
  - ../../restricted
