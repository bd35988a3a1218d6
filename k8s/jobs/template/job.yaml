# Each index is one shard. A pod that is retried resumes where the last one stopped.
apiVersion: batch/v1
kind: Job
metadata:
  name: parabox
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimitPerIndex: 6
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions:
          - type: DisruptionTarget
  ttlSecondsAfterFinished: 604800
  template:
    metadata:
      labels:
        app.kubernetes.io/name: parabox
        parabox/role: batch
    spec:
      restartPolicy: Never
      containers:
        - name: batch
          image: parabox-gateway:0.1.0
          command:
            - parabox
            - batch
            - /data/$(TARGET)/source.conll
            - /data/$(TARGET)/translations.tsv
            - --to=$(TARGET)
            - --out=/data/results/$(TARGET)
            - --job=parabox-$(TARGET)
            - --workers=1
            # A document that has the status `error` would have it on every retry.
            - --allow-errors
          envFrom:
            - configMapRef: { name: parabox-settings }
          env:
            - name: TARGET
              valueFrom:
                fieldRef: { fieldPath: "metadata.labels['parabox/language']" }
            - name: PARABOX_SHARDS
              value: copied from spec.completions by kustomize
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: { name: parabox-keys, key: redis-password }
            - name: PARABOX_REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@parabox-redis:6379/0
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { cpu: "1", memory: 1Gi }
          volumeMounts:
            - { name: corpus, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: corpus
          persistentVolumeClaim: { claimName: parabox-corpus }
        - name: tmp
          emptyDir: { sizeLimit: 1Gi }
