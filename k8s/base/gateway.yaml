apiVersion: apps/v1
kind: Deployment
metadata:
  name: parabox-gateway
spec:
  selector:
    matchLabels:
      parabox/role: gateway
  template:
    metadata:
      labels:
        parabox/role: gateway
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      terminationGracePeriodSeconds: 35
      containers:
        - name: gateway
          image: parabox-gateway:0.1.0
          ports:
            - { name: http, containerPort: 8000 }
          envFrom:
            - configMapRef: { name: parabox-settings }
          env:
            - name: PARABOX_API_KEYS
              valueFrom:
                secretKeyRef: { name: parabox-keys, key: api-keys }
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: { name: parabox-keys, key: redis-password }
            - name: PARABOX_REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@parabox-redis:6379/0
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            # Keep answering until every node has taken the pod out of the Service.
            preStop:
              sleep: { seconds: 5 }
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { cpu: "2", memory: 4Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: parabox-gateway
spec:
  selector:
    parabox/role: gateway
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: parabox-gateway
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: parabox-gateway }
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
  name: parabox-gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      parabox/role: gateway
