# Nothing passes but name look-ups, and what the policies below allow.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: parabox-default
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - ports:
        - { protocol: UDP, port: 53 }
        - { protocol: TCP, port: 53 }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: parabox-gateway
spec:
  podSelector:
    matchLabels: { parabox/role: gateway }
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: 8000 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: parabox-callers
spec:
  podSelector:
    matchExpressions:
      - { key: parabox/role, operator: In, values: [gateway, batch] }
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchExpressions:
              - { key: parabox/role, operator: In, values: [stage, redis] }
      ports: [{ port: 50051 }, { port: 6379 }]
---
# The stages ask for no key, so only the gateway and the Jobs may reach them.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: parabox-backends
spec:
  podSelector:
    matchExpressions:
      - { key: parabox/role, operator: In, values: [stage, redis] }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - { key: parabox/role, operator: In, values: [gateway, batch] }
      ports: [{ port: 50051 }, { port: 6379 }]
    - from:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: monitoring }
      ports: [{ port: 9090 }]
---
# Delete this if you mount the encoders instead of downloading them.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: parabox-encoder-download
spec:
  podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: In, values: [aligner, annotator] }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 443 }]
