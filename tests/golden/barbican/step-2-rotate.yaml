kind: BarbicanSecretStore
metadata: {name: managed, annotations: {sutler.dev/rotate: first, sutler.dev/overlap: 1h}}
