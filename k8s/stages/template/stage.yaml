apiVersion: apps/v1
kind: Deployment
metadata:
  name: parabox
spec:
  selector:
    matchLabels:
      parabox/role: stage
  template:
    metadata:
      labels:
        parabox/role: stage
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      terminationGracePeriodSeconds: 30
      containers:
        - name: stage
          image: stage:0.1.0
          ports:
            - { name: grpc, containerPort: 50051 }
            - { name: metrics, containerPort: 9090 }
          envFrom:
            - configMapRef: { name: parabox-settings }
          startupProbe:
            grpc: { port: 50051 }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          readinessProbe:
            grpc: { port: 50051 }
            timeoutSeconds: 5
          livenessProbe:
            grpc: { port: 50051 }
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { cpu: "1", memory: 1Gi }
---
# Headless, so that a client sees every replica and spreads its calls over them.
apiVersion: v1
kind: Service
metadata:
  name: parabox
spec:
  clusterIP: None
  selector:
    parabox/role: stage
  ports:
    - { name: grpc, port: 50051, targetPort: grpc, appProtocol: grpc }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: parabox
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: parabox }
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 80 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: parabox
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      parabox/role: stage
