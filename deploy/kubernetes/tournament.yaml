# A tournament in eight shards, which share a volume. A pod that is restarted carries on from its stored results.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: mirror44-results
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: mirror44-tournament
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  template:
    spec:
      restartPolicy: OnFailure
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10044
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: shard
          image: mirror44:0.3.0
          command: [mirror44-lab, tournament, --jobs, "1", --shard, "$(SHARD)/8", --results, /results,
                    --sectors, 1-200, swarm, prospector, bulwark, tempest, mirror]
          env:
            - name: SHARD
              valueFrom:
                fieldRef: {fieldPath: "metadata.annotations['batch.kubernetes.io/job-completion-index']"}
          resources:
            requests: {cpu: "1", memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: results, mountPath: /results}
      volumes:
        - name: results
          persistentVolumeClaim: {claimName: mirror44-results}
