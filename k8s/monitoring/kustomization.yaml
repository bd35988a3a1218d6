apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
configMapGenerator:
  - name: parabox-alerts
    files: [alerts.yaml]
    options:
      disableNameSuffixHash: true
