apiVersion: v1
kind: Secret
metadata: {name: rotated, annotations: {sutler.dev/owner: NatsUser/apps/rotated/a-uid}}
stringData: {user.creds: second}
