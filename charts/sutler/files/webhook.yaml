# Written by `./dev generate`.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: sutler
  labels: {app.kubernetes.io/name: sutler}
webhooks:
- name: barbicansecretstores.sutler.dev
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Ignore
  timeoutSeconds: 3
  clientConfig:
    service: {name: sutler-webhook, namespace: '', port: 443, path: /validate/barbicansecretstores}
  rules:
  - {apiGroups: [barbican.openstack.c5c3.io], apiVersions: [v1alpha1], resources: [barbicansecretstores], operations: [CREATE]}
- name: barbicans.sutler.dev
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Ignore
  timeoutSeconds: 3
  clientConfig:
    service: {name: sutler-webhook, namespace: '', port: 443, path: /validate/barbicans}
  rules:
  - {apiGroups: [barbican.openstack.c5c3.io], apiVersions: [v1alpha1], resources: [barbicans], operations: [CREATE, UPDATE]}
