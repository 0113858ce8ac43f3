# A set of independent servers. Each has its own key and database, and takes UDP port 24444 of its node, because a
# player's packets must all reach one server and from the player's own address.
apiVersion: v1
kind: Service
metadata:
  name: mirror44
spec:
  clusterIP: None
  selector: {app: mirror44-server}
  ports:
    - {name: metrics, port: 24445}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: mirror44
spec:
  serviceName: mirror44
  replicas: 2
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: mirror44-server}
  template:
    metadata:
      labels: {app: mirror44-server}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 120
      securityContext:
        runAsNonRoot: true
        fsGroup: 10044
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: server
          image: mirror44:0.3.0
          command: [mirror44-server, --metrics, "0.0.0.0:24445"]
          ports:
            - {name: game, containerPort: 24444, hostPort: 24444, protocol: UDP}
            - {name: metrics, containerPort: 24445}
          startupProbe:
            httpGet: {path: /health, port: metrics}
            failureThreshold: 30
          livenessProbe:
            httpGet: {path: /health, port: metrics}
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {memory: 12Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: state, mountPath: /state}
  volumeClaimTemplates:
    - metadata:
        name: state
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 5Gi}
