# Targum as a native sidecar (Kubernetes 1.29 or later): it starts before the application and stops after it.
# On an older cluster, move it to containers and drop its restartPolicy.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  replicas: 2
  selector:
    matchLabels: {app: app}
  template:
    metadata:
      labels: {app: app}
    spec:
      terminationGracePeriodSeconds: 45 # the application's own stop, and then TARGUM_DEADLINE
      containers:
        - name: app
          image: your-app
          env:
            - {name: TRANSLATE_URL, value: "http://127.0.0.1:5000"}
            - name: TRANSLATE_API_KEY
              valueFrom: {secretKeyRef: {name: targum, key: api-key}}
      initContainers:
        - name: targum
          image: your-registry/targum
          restartPolicy: Always
          env:
            # The kubelet probes the pod's address, so it cannot reach a listener on loopback only.
            # Other pods can reach this one too, hence the key.
            - {name: TARGUM_LISTEN, value: ":5000"}
            - name: TARGUM_API_KEY
              valueFrom: {secretKeyRef: {name: targum, key: api-key}}
            - {name: TARGUM_MODEL, value: "/models/en-es.tgm,/models/es-en.tgm"}
            - {name: TARGUM_DEADLINE, value: 10s}
          ports:
            - {name: targum, containerPort: 5000}
          startupProbe: # holds the application back until the models are open
            httpGet: {path: /ready, port: targum}
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /health, port: targum}
          readinessProbe:
            httpGet: {path: /ready, port: targum}
            periodSeconds: 2
          resources: # the mapped models count: allow at least twice their size
            requests: {cpu: 500m, memory: 512Mi}
            limits: {cpu: "2", memory: 512Mi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: models, mountPath: /models, readOnly: true}
      volumes:
        - name: models
          persistentVolumeClaim: {claimName: targum-models, readOnly: true}
