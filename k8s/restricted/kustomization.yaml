# The restricted Pod Security profile and a read-only root, for every pod.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target:
      kind: Deployment|Job
    patch: |-
      - op: add
        path: /spec/template/spec/automountServiceAccountToken
        value: false
      # Service links would fill the environment with PARABOX_* variables.
      - op: add
        path: /spec/template/spec/enableServiceLinks
        value: false
      - op: add
        path: /spec/template/spec/securityContext
        value:
          runAsNonRoot: true
          runAsUser: 10001
          runAsGroup: 10001
          fsGroup: 10001
          fsGroupChangePolicy: OnRootMismatch
          seccompProfile:
            type: RuntimeDefault
      - op: add
        path: /spec/template/spec/containers/0/securityContext
        value:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
