# The running system: kubectl apply -k k8s. The batch Jobs are applied apart, from k8s/jobs.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: parabox
labels:
  - pairs:
      app.kubernetes.io/name: parabox
    includeTemplates: true
resources:
  - base
  - stages/tokenizer
  - stages/aligner
  - stages/projector
  - stages/boxer
  - stages/annotator
  - monitoring
