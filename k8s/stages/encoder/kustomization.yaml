# Room and time for a stage that downloads and runs a neural encoder.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: parabox
      spec:
        template:
          spec:
            containers:
              - name: stage
                env:
                  # torch would start a thread for each core of the node, not of the limit.
                  - name: OMP_NUM_THREADS
                    valueFrom:
                      resourceFieldRef: { resource: limits.cpu }
                startupProbe:
                  failureThreshold: 600
                resources:
                  requests: { cpu: "1", memory: 2Gi }
                  limits: { cpu: "2", memory: 4Gi }
                volumeMounts:
                  - { name: cache, mountPath: /cache }
                  - { name: tmp, mountPath: /tmp }
            volumes:
              - name: cache
                emptyDir: { sizeLimit: 6Gi }
              - name: tmp
                emptyDir: { sizeLimit: 256Mi }
