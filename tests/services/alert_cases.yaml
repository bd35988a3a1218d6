rule_files: [../../k8s/monitoring/alerts.yaml]
tests:
  - name: a healthy system is quiet, though one gateway has lost the boxer
    interval: 1m
    input_series:
      - { series: parabox_queue_requests, values: 1x30 }
      - { series: 'parabox_stage_up{stage="boxer", pod="a"}', values: 1x30 }
      - { series: 'parabox_stage_up{stage="boxer", pod="b"}', values: 0x30 }
      - { series: 'parabox_http_requests_total{route="/v1/project", code="200"}', values: 0+100x30 }
      - { series: 'parabox_http_requests_total{route="/v1/project", code="503"}', values: 0+1x30 }
      - { series: 'parabox_http_seconds_bucket{route="/v1/project", le="0.01"}', values: 0+100x30 }
      - { series: 'parabox_http_seconds_bucket{route="/v1/project", le="+Inf"}', values: 0+101x30 }
      - { series: parabox_redis_failures_total, values: 3x30 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 20m, exp_samples: [] }

  - name: every alert fires on a broken one
    interval: 1m
    input_series:
      - { series: 'parabox_stage_up{stage="boxer"}', values: 0x30 }
      - { series: 'parabox_http_requests_total{route="/v1/project", code="503"}', values: 0+9x30 }
      - { series: 'parabox_http_seconds_bucket{route="/v1/project", le="1.0"}', values: 0x30 }
      - { series: 'parabox_http_seconds_bucket{route="/v1/project", le="2.5"}', values: 0+9x30 }
      - { series: 'parabox_http_seconds_bucket{route="/v1/project", le="+Inf"}', values: 0+9x30 }
      - { series: parabox_redis_failures_total, values: 0+12x30 }
      - { series: 'kube_job_failed{namespace="parabox", condition="true"}', values: 1x30 }
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: "{}", value: 6 }]
