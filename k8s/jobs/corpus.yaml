# Holds LANG/source.conll and LANG/translations.tsv, and receives results/LANG/.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: parabox-corpus
  namespace: parabox
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 20Gi
