# Holds only the result cache and the jobs' progress, so it keeps nothing on disk.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: parabox-redis
spec:
  selector:
    matchLabels:
      parabox/role: redis
  template:
    metadata:
      labels:
        parabox/role: redis
    spec:
      containers:
        - name: redis
          image: redis:7-alpine
          command:
            - redis-server
            - --requirepass
            - $(REDIS_PASSWORD)
            - --save
            - ""
            - --maxmemory
            - 256mb
            # Results expire sooner than progress does, so they are evicted first.
            - --maxmemory-policy
            - volatile-ttl
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: { name: parabox-keys, key: redis-password }
          ports:
            - { name: redis, containerPort: 6379 }
          readinessProbe:
            tcpSocket: { port: redis }
          livenessProbe:
            tcpSocket: { port: redis }
          resources:
            requests: { cpu: 100m, memory: 320Mi }
            limits: { cpu: "1", memory: 512Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: parabox-redis
spec:
  selector:
    parabox/role: redis
  ports:
    - { name: redis, port: 6379, targetPort: redis }
