# An example, which was not run on a cluster. jitlake publishes no image: build one with a JDK 17 and the release archive in
# /opt/jitlake. The volume must support hard links, which publish a commit.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: jitlake-nightly
spec:
  schedule: "30 2 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      podFailurePolicy:
        rules:
          - action: FailJob  # A retry would end the same way.
            onExitCodes: {operator: In, values: [2, 3, 4]}
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: jitlake
              image: YOUR-IMAGE
              command: [/opt/jitlake/bin/jitlake, nightly, /data/traces, --lake, /data/lake, --out, /data/results,
                        --compact, --job, trend, --base, date=previous, --head, date=latest, --fail-over, code_bytes=2]
              resources:
                requests: {cpu: "2", memory: 4Gi}
                limits: {memory: 4Gi}
              volumeMounts:
                - {name: data, mountPath: /data}
          volumes:
            - name: data
              persistentVolumeClaim: {claimName: jitlake-data}
