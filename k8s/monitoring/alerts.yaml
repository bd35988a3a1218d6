# Prometheus alerting rules. Under the Prometheus Operator, this is a PrometheusRule's `spec`.
groups:
  - name: parabox
    rules:
      - alert: ParaboxGatewayAbsent
        expr: absent(parabox_queue_requests)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No gateway reports metrics.
      - alert: ParaboxStageDown
        expr: max by (stage) (parabox_stage_up) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No gateway reaches the {{ $labels.stage }}.
      - alert: ParaboxRequestsFailing
        expr: |
          sum(rate(parabox_http_requests_total{route=~"/v1/.*", code=~"5.."}[5m]))
            / sum(rate(parabox_http_requests_total{route=~"/v1/.*"}[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: More than 5% of requests fail, or are refused by a full queue.
      - alert: ParaboxSlow
        expr: |
          histogram_quantile(0.95,
            sum by (le) (rate(parabox_http_seconds_bucket{route="/v1/project"}[5m]))) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: More than one projection in twenty takes over a second.
      - alert: ParaboxRedisDown
        expr: sum(rate(parabox_redis_failures_total[5m])) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Redis does not answer. Results are unchanged, but uncached, and jobs show no progress.
      - alert: ParaboxBatchFailed
        # From kube-state-metrics.
        expr: kube_job_failed{namespace="parabox", condition="true"} > 0
        labels: { severity: warning }
        annotations:
          summary: The Job {{ $labels.job_name }} has run out of retries.
