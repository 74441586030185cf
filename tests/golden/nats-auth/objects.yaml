# Written by `./dev golden`. See tests/golden/README.md.
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsAccount
metadata:
  annotations:
    sutler.dev/first-uid: 5ed36b21-46c5-526d-b6db-e2c3a7338d72
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - auth.nats.mikluko.io/delete
  generation: 1
  name: reports
  namespace: apps
  uid: 5ed36b21-46c5-526d-b6db-e2c3a7338d72
spec:
  imports:
  - accountRef:
      kind: NatsAccount
      name: shop
    export: entries
    localSubject: shop.entries.>
  - accountRef:
      kind: NatsAccount
      name: shop
    export: balance
  keys:
    identity:
      secretKeyRef:
        key: identity
        name: reports-keys
    signing:
    - name: first
      secretKeyRef:
        key: signing
        name: reports-keys
  operatorRef:
    name: main
status:
  closedJWT: jwt:{"jti":"L3FK2DHFUNSQZMWYLJBKT2ZWXNYTFQ5QIPBGZZXOEZOCBKC2UVAQ","iat":1767225602,"iss":"OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34","name":"reports","sub":"AALX5LLOIWCK5LEWJNJLHCESRPVJ4D2CPF2XTFMAM2BMTSLBO2OEW4GJ","nats":{"default_permissions":{"pub":{},"sub":{}},"limits":{"conn":0,"data":-1,"exports":-1,"imports":-1,"leaf":0,"payload":-1,"subs":-1,"wildcards":true},"type":"account","version":2}}.Z2CbNvDl
  conditions:
  - Distributed=False NoSystemConnection
  - Ready=True Signed
  - ReferencesResolved=True AllImportsResolved
  imports:
  - export: shop/entries
    localSubject: shop.entries.>
    subject: entries.>
    type: Stream
  - activation: Signed
    export: shop/balance
    subject: balance.*
    type: Service
  jwt: jwt:{"jti":"B76HMCAVUZDZVHMQVDUGRAW2BGBUHKOUS7FUJY3BMIVFEC3QOPJQ","iat":1767225601,"exp":1767398400,"iss":"OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34","name":"reports","sub":"AALX5LLOIWCK5LEWJNJLHCESRPVJ4D2CPF2XTFMAM2BMTSLBO2OEW4GJ","nats":{"default_permissions":{"pub":{},"sub":{}},"imports":[{"account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","name":"balance","subject":"balance.*","token":"eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiJGM1BIVkhJSklJRFFTQ0NQNTVWSFpaREZJMkdNVUJLUzVBQUpDSUsyV0lHQU5MRko0VkhBIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJBQlRFN09LT0pNRjM2MkVSSlRVQ0RRMlNRQ1lHT08yVVdBRk1LMkpSSlpKMk9YM1BWVUdOTVMzQSIsIm5hbWUiOiJiYWxhbmNlIiwic3ViIjoiQUFMWDVMTE9JV0NLNUxFV0pOSkxIQ0VTUlBWSjREMkNQRjJYVEZNQU0yQk1UU0xCTzJPRVc0R0oiLCJuYXRzIjp7Imlzc3Vlcl9hY2NvdW50IjoiQUFHTTJNTlhFS1dKTUJGWk9XQkhTSFVSSEgyWFZSSTZKRTRSSUZTRUdNNkU3TlBIN1VZTkZBQTUiLCJraW5kIjoic2VydmljZSIsInN1YmplY3QiOiJiYWxhbmNlLioiLCJ0eXBlIjoiYWN0aXZhdGlvbiIsInZlcnNpb24iOjJ9fQ.SPXXifWGouLvoc3affO64hG3QwKQtahyFPwRIIZIqONqdXa9bzmz4Lv5T_M4uHP7nS1IAdJJB-rl8ewm3axIAw","type":"service"},{"account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","local_subject":"shop.entries.>","name":"entries","subject":"entries.>","type":"stream"}],"limits":{"conn":-1,"data":-1,"exports":-1,"imports":-1,"leaf":-1,"payload":-1,"subs":-1,"wildcards":true},"signing_keys":["AD7CPBLZD7EQQLYZCC6TRZXAZ7WX6N53ZEBON5ZMC5HWEAOE3ARNQWQE"],"type":"account","version":2}}.wJ4DtE3f
  jwtHash: f03c16def5afe7c7f984e1101fab27a6832f3004cf00108bf594562c777aae56
  observedGeneration: 1
  operator: apps/main
  publicKey: AALX5LLOIWCK5LEWJNJLHCESRPVJ4D2CPF2XTFMAM2BMTSLBO2OEW4GJ
  signer:
    publicKey: AD7CPBLZD7EQQLYZCC6TRZXAZ7WX6N53ZEBON5ZMC5HWEAOE3ARNQWQE
    secretKeyRef:
      key: signing
      name: reports-keys
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsAccount
metadata:
  annotations:
    sutler.dev/first-uid: 72328f4a-a9ca-53d9-9da6-f09d0bcecbc4
    sutler.dev/generated-seeds: apps/shop-account-identity apps/shop-account-signing-1
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - auth.nats.mikluko.io/delete
  generation: 1
  name: shop
  namespace: apps
  uid: 72328f4a-a9ca-53d9-9da6-f09d0bcecbc4
spec:
  exports:
  - name: entries
    subject: entries.>
    type: Stream
  - access: Private
    importers:
    - kind: NatsAccount
      name: reports
    name: balance
    subject: balance.*
    type: Service
  limits:
    connections: 50
    jetstream:
      diskStorage: 10Gi
      memoryStorage: 256Mi
    payload: 256Ki
  operatorRef:
    name: main
status:
  closedJWT: jwt:{"jti":"S7SJWKUCTB2ZRVKL566SPA3X3EPJLMATDDJ3TSVCKAYGWGPVMPSQ","iat":1767225661,"iss":"OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34","name":"shop","sub":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","nats":{"default_permissions":{"pub":{},"sub":{}},"limits":{"conn":0,"consumer":-1,"data":-1,"disk_storage":10737418240,"exports":-1,"imports":-1,"leaf":0,"mem_storage":268435456,"payload":262144,"streams":-1,"subs":-1,"wildcards":true},"revocations":{"UAH66F43A4PBMAPPBNRPZKWESGLGNC4O4AZIE7BGPWRYFGWUJTVEWWNP":1767225660},"type":"account","version":2}}.oU7y55oW
  conditions:
  - Distributed=False NoSystemConnection
  - Ready=True Signed
  - ReferencesResolved=True AllImportsResolved
  jwt: jwt:{"jti":"MCNKPROZIG2O4COA2NQMSNC4TAVYPB2G56G2R6MFR4M6NF4UBDLA","iat":1767225660,"exp":1767398460,"iss":"OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34","name":"shop","sub":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","nats":{"default_permissions":{"pub":{},"sub":{}},"exports":[{"name":"balance","response_type":"Singleton","subject":"balance.*","token_req":true,"type":"service"},{"name":"entries","subject":"entries.>","type":"stream"}],"limits":{"conn":50,"consumer":-1,"data":-1,"disk_storage":10737418240,"exports":-1,"imports":-1,"leaf":-1,"mem_storage":268435456,"payload":262144,"streams":-1,"subs":-1,"wildcards":true},"revocations":{"UAH66F43A4PBMAPPBNRPZKWESGLGNC4O4AZIE7BGPWRYFGWUJTVEWWNP":1767225660},"signing_keys":["ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A"],"type":"account","version":2}}.oDF1U5eL
  jwtHash: 9f9a386be2a9d384a2e5e271e3310c91d649f0746780ae1187c9b1ad4c5dd5f9
  observedGeneration: 1
  operator: apps/main
  publicKey: AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5
  revocationCount: 1
  revocations:
  - at: '2026-01-01T00:01:00Z'
    issuers:
    - ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A
    publicKey: UAH66F43A4PBMAPPBNRPZKWESGLGNC4O4AZIE7BGPWRYFGWUJTVEWWNP
  signer:
    publicKey: ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A
    secretKeyRef:
      key: seed
      name: shop-account-signing-1
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsAccountTrust
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: shop
  namespace: apps
  uid: 706879cd-af06-5e8e-bb11-69ec3fb01898
spec:
  accountRef:
    name: shop
status:
  conditions:
  - Ready=True Mirrored
  - ReferencesResolved=True Resolved
  jwt: jwt:{"jti":"MCNKPROZIG2O4COA2NQMSNC4TAVYPB2G56G2R6MFR4M6NF4UBDLA","iat":1767225660,"exp":1767398460,"iss":"OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34","name":"shop","sub":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","nats":{"default_permissions":{"pub":{},"sub":{}},"exports":[{"name":"balance","response_type":"Singleton","subject":"balance.*","token_req":true,"type":"service"},{"name":"entries","subject":"entries.>","type":"stream"}],"limits":{"conn":50,"consumer":-1,"data":-1,"disk_storage":10737418240,"exports":-1,"imports":-1,"leaf":-1,"mem_storage":268435456,"payload":262144,"streams":-1,"subs":-1,"wildcards":true},"revocations":{"UAH66F43A4PBMAPPBNRPZKWESGLGNC4O4AZIE7BGPWRYFGWUJTVEWWNP":1767225660},"signing_keys":["ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A"],"type":"account","version":2}}.oDF1U5eL
  observedGeneration: 1
  publicKey: AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsOperator
metadata:
  annotations:
    sutler.dev/first-uid: a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5
    sutler.dev/generated-seeds: apps/main-operator-identity apps/main-operator-signing-1
    sutler.dev/operator-jwt: jwt:{"jti":"SRVOVWFUQOS6SWVEV4OHP7BLVRIC6NKG2ZOWVFYMHAQQNNQBIBRA","iat":1767225600,"iss":"ODZ4KYSI4GIQ54XLHR42L6Z2WWF4PWNIVYDSW7EPHINKHR2O6PUELFTM","name":"main","sub":"ODZ4KYSI4GIQ54XLHR42L6Z2WWF4PWNIVYDSW7EPHINKHR2O6PUELFTM","nats":{"signing_keys":["OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34"],"strict_signing_key_usage":true,"system_account":"ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM","type":"operator","version":2}}.kMT4cODF
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: main
  namespace: apps
  uid: a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5
spec:
  systemAccountRef:
    name: system
status:
  conditions:
  - Ready=True Signed
  - ReferencesResolved=True Resolved
  - RetiringKeysInUse=False NoneInUse
  deletedAccounts:
  - expires: '2026-01-03T00:00:00Z'
    publicKey: ADWDIIAWHNWYBO7WADJWGKTU6OV2O2XCAW6F7FU3R43J2A6CBGKQNJUO
  jwt: jwt:{"jti":"SRVOVWFUQOS6SWVEV4OHP7BLVRIC6NKG2ZOWVFYMHAQQNNQBIBRA","iat":1767225600,"iss":"ODZ4KYSI4GIQ54XLHR42L6Z2WWF4PWNIVYDSW7EPHINKHR2O6PUELFTM","name":"main","sub":"ODZ4KYSI4GIQ54XLHR42L6Z2WWF4PWNIVYDSW7EPHINKHR2O6PUELFTM","nats":{"signing_keys":["OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34"],"strict_signing_key_usage":true,"system_account":"ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM","type":"operator","version":2}}.kMT4cODF
  observedGeneration: 1
  publicKey: ODZ4KYSI4GIQ54XLHR42L6Z2WWF4PWNIVYDSW7EPHINKHR2O6PUELFTM
  seedSecrets:
    identity: main-operator-identity
    signing:
    - main-operator-signing-1
  signer:
    publicKey: OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34
    secretKeyRef:
      key: seed
      name: main-operator-signing-1
  signingKeys:
  - OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34
  systemAccount:
    jwt: jwt:{"jti":"J525FM3RW3GIBBSRSI2JDVQ6WWYHTEEAL4JFWQ2FR2P6GTNKCJZQ","iat":1767225600,"iss":"OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34","name":"system","sub":"ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM","nats":{"default_permissions":{"pub":{},"sub":{}},"limits":{"conn":-1,"data":-1,"exports":-1,"imports":-1,"leaf":-1,"payload":-1,"subs":-1,"wildcards":true},"signing_keys":["AAF44M2KNJFTC5KEA732MUYAPFXGARARG2QNSF6W23SXKVADKLKVCMTL"],"type":"account","version":2}}.TmKNVerU
    name: system
    publicKey: ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsOperatorTrust
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: main
  namespace: apps
  uid: a88e3a38-9543-5044-bfc3-781ca74852e3
spec:
  operatorRef:
    name: main
status:
  conditions:
  - Ready=True Mirrored
  - ReferencesResolved=True Resolved
  observedGeneration: 1
  operatorJWT: jwt:{"jti":"SRVOVWFUQOS6SWVEV4OHP7BLVRIC6NKG2ZOWVFYMHAQQNNQBIBRA","iat":1767225600,"iss":"ODZ4KYSI4GIQ54XLHR42L6Z2WWF4PWNIVYDSW7EPHINKHR2O6PUELFTM","name":"main","sub":"ODZ4KYSI4GIQ54XLHR42L6Z2WWF4PWNIVYDSW7EPHINKHR2O6PUELFTM","nats":{"signing_keys":["OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34"],"strict_signing_key_usage":true,"system_account":"ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM","type":"operator","version":2}}.kMT4cODF
  systemAccountJWT: jwt:{"jti":"J525FM3RW3GIBBSRSI2JDVQ6WWYHTEEAL4JFWQ2FR2P6GTNKCJZQ","iat":1767225600,"iss":"OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34","name":"system","sub":"ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM","nats":{"default_permissions":{"pub":{},"sub":{}},"limits":{"conn":-1,"data":-1,"exports":-1,"imports":-1,"leaf":-1,"payload":-1,"subs":-1,"wildcards":true},"signing_keys":["AAF44M2KNJFTC5KEA732MUYAPFXGARARG2QNSF6W23SXKVADKLKVCMTL"],"type":"account","version":2}}.TmKNVerU
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsReferenceGrant
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: guests
  namespace: apps
  uid: 32086c46-103c-5ea4-98a7-dfda3182b72f
spec:
  from:
  - group: auth.nats.mikluko.io
    kind: NatsUser
    namespace: guests
  to:
  - group: auth.nats.mikluko.io
    kind: NatsAccount
    name: shop
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsSystemAccount
metadata:
  annotations:
    sutler.dev/first-uid: fef50ae6-ba95-5a73-8740-43de2d03a285
    sutler.dev/generated-seeds: apps/system-systemaccount-identity apps/system-systemaccount-signing-1
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: system
  namespace: apps
  uid: fef50ae6-ba95-5a73-8740-43de2d03a285
spec:
  operatorRef:
    name: main
status:
  conditions:
  - Distributed=False NoSystemConnection
  - Ready=True Signed
  - ReferencesResolved=True Resolved
  jwt: jwt:{"jti":"J525FM3RW3GIBBSRSI2JDVQ6WWYHTEEAL4JFWQ2FR2P6GTNKCJZQ","iat":1767225600,"iss":"OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34","name":"system","sub":"ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM","nats":{"default_permissions":{"pub":{},"sub":{}},"limits":{"conn":-1,"data":-1,"exports":-1,"imports":-1,"leaf":-1,"payload":-1,"subs":-1,"wildcards":true},"signing_keys":["AAF44M2KNJFTC5KEA732MUYAPFXGARARG2QNSF6W23SXKVADKLKVCMTL"],"type":"account","version":2}}.TmKNVerU
  jwtHash: 51b768b19f45dbcc2c05293f116b72276ee291ba560911d260859d393f61db47
  observedGeneration: 1
  operator: apps/main
  publicKey: ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM
  signer:
    publicKey: AAF44M2KNJFTC5KEA732MUYAPFXGARARG2QNSF6W23SXKVADKLKVCMTL
    secretKeyRef:
      key: seed
      name: system-systemaccount-signing-1
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  annotations:
    sutler.dev/first-uid: 34447dc3-1b1e-5caf-89bd-8d3ff60f6cef
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - auth.nats.mikluko.io/revoke
  generation: 1
  name: app
  namespace: apps
  uid: 34447dc3-1b1e-5caf-89bd-8d3ff60f6cef
spec:
  accountRef:
    kind: NatsAccount
    name: shop
  permissions:
    publish:
      allow:
      - orders.>
      deny:
      - orders.secret
    subscribe:
      allow:
      - _INBOX.>
status:
  conditions:
  - Distributed=False NoSystemConnection
  - Ready=True Signed
  - ReferencesResolved=True Resolved
  credential:
    issuedAt: '2026-01-01T00:00:00Z'
    previous: []
    revocable: true
    scope: NatsAccount apps/shop
    secret: app-creds
  observedGeneration: 1
  publicKey: UCEW7E2EPAKVGLSMRVVRU56JWNX4IH65N2VHDTFDKL56R7SL2NNFJL6M
  signedAt: '2026-01-01T00:00:00Z'
  signedBy: ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  annotations:
    sutler.dev/first-uid: d285e6a1-2537-57dc-b9bf-60de83de9c6c
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - auth.nats.mikluko.io/revoke
  generation: 1
  name: auth-controller
  namespace: apps
  uid: d285e6a1-2537-57dc-b9bf-60de83de9c6c
spec:
  accountRef:
    kind: NatsSystemAccount
    name: system
  preset: auth-controller
status:
  conditions:
  - Distributed=False NoSystemConnection
  - Ready=True Signed
  - ReferencesResolved=True Resolved
  credential:
    issuedAt: '2026-01-01T00:00:00Z'
    previous: []
    revocable: true
    scope: NatsSystemAccount apps/system
    secret: auth-controller-creds
  observedGeneration: 1
  publicKey: UC4MQ4IH5LD7KQCHUIAYL7FT4ZEA7EUY5UUGL7MFWUKQCVZTVDA3WMQQ
  signedAt: '2026-01-01T00:00:00Z'
  signedBy: AAF44M2KNJFTC5KEA732MUYAPFXGARARG2QNSF6W23SXKVADKLKVCMTL
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  annotations:
    sutler.dev/first-uid: a59aab5b-0946-558b-a44c-7e67670a4dfc
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - auth.nats.mikluko.io/revoke
  generation: 1
  name: cluster-controller
  namespace: apps
  uid: a59aab5b-0946-558b-a44c-7e67670a4dfc
spec:
  accountRef:
    kind: NatsSystemAccount
    name: system
  preset: cluster-controller
status:
  conditions:
  - Distributed=False NoSystemConnection
  - Ready=True Signed
  - ReferencesResolved=True Resolved
  credential:
    issuedAt: '2026-01-01T00:00:00Z'
    previous: []
    revocable: true
    scope: NatsSystemAccount apps/system
    secret: cluster-controller-creds
  observedGeneration: 1
  publicKey: UBW7M36IZYWYFXDNBOHTPF5OMVKWB4DPY2425OTJV5BWXNBJ7WEG3C3D
  signedAt: '2026-01-01T00:00:00Z'
  signedBy: AAF44M2KNJFTC5KEA732MUYAPFXGARARG2QNSF6W23SXKVADKLKVCMTL
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  annotations:
    sutler.dev/first-uid: ad16c88d-0850-572b-b471-dc481a46f38c
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - auth.nats.mikluko.io/revoke
  generation: 1
  name: jetstream-controller
  namespace: apps
  uid: ad16c88d-0850-572b-b471-dc481a46f38c
spec:
  accountRef:
    kind: NatsSystemAccount
    name: system
  preset: jetstream-controller
status:
  conditions:
  - Distributed=False NoSystemConnection
  - Ready=True Signed
  - ReferencesResolved=True Resolved
  credential:
    issuedAt: '2026-01-01T00:00:00Z'
    previous: []
    revocable: true
    scope: NatsSystemAccount apps/system
    secret: jetstream-controller-creds
  observedGeneration: 1
  publicKey: UBWI6PSZOG6RW6DWTWHHXNGKY662O2DVIHAET4GYQMIKDXUHLRPUR52U
  signedAt: '2026-01-01T00:00:00Z'
  signedBy: AAF44M2KNJFTC5KEA732MUYAPFXGARARG2QNSF6W23SXKVADKLKVCMTL
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  annotations:
    sutler.dev/first-uid: 4c0cd8f0-96ab-5775-83e7-fbb6d0eac7dd
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - auth.nats.mikluko.io/revoke
  generation: 1
  name: leafnode
  namespace: apps
  uid: 4c0cd8f0-96ab-5775-83e7-fbb6d0eac7dd
spec:
  accountRef:
    kind: NatsAccount
    name: shop
  preset: leafnode
status:
  conditions:
  - Distributed=False NoSystemConnection
  - Ready=True Signed
  - ReferencesResolved=True Resolved
  credential:
    issuedAt: '2026-01-01T00:00:00Z'
    previous: []
    revocable: true
    scope: NatsAccount apps/shop
    secret: leafnode-creds
  observedGeneration: 1
  publicKey: UCJHLWNPVZXNOTEMAUBCMMJXTHMD2AKZPYZR3P3AWMECPRU6F46JDAQT
  signedAt: '2026-01-01T00:00:00Z'
  signedBy: ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  annotations:
    sutler.dev/first-uid: d765e28a-3960-5a11-bb74-e5c3d96ae961
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - auth.nats.mikluko.io/revoke
  generation: 1
  name: own-key
  namespace: apps
  uid: d765e28a-3960-5a11-bb74-e5c3d96ae961
spec:
  accountRef:
    kind: NatsAccount
    name: reports
  publicKey: UA54COEGX3FY2SLGRIUHNDZ2IZHGM6GLPID64SFT3CQPEH3ZW26CO6EU
status:
  conditions:
  - Distributed=False NoSystemConnection
  - Ready=True Signed
  - ReferencesResolved=True Resolved
  jwt: jwt:{"jti":"T6ICO5FGBNFZ44Q7FC55I2FEWMKWSUZU6VAIOD3JJZDPB4ND6MQA","iat":1767225600,"iss":"AD7CPBLZD7EQQLYZCC6TRZXAZ7WX6N53ZEBON5ZMC5HWEAOE3ARNQWQE","name":"own-key","sub":"UA54COEGX3FY2SLGRIUHNDZ2IZHGM6GLPID64SFT3CQPEH3ZW26CO6EU","nats":{"data":-1,"issuer_account":"AALX5LLOIWCK5LEWJNJLHCESRPVJ4D2CPF2XTFMAM2BMTSLBO2OEW4GJ","payload":-1,"pub":{},"sub":{},"subs":-1,"type":"user","version":2}}.DjTKudCo
  observedGeneration: 1
  publicKey: UA54COEGX3FY2SLGRIUHNDZ2IZHGM6GLPID64SFT3CQPEH3ZW26CO6EU
  signedAt: '2026-01-01T00:00:00Z'
  signedBy: AD7CPBLZD7EQQLYZCC6TRZXAZ7WX6N53ZEBON5ZMC5HWEAOE3ARNQWQE
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  annotations:
    sutler.dev/first-uid: 8a983a42-05f1-5ee7-9afa-89bab06484a9
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - auth.nats.mikluko.io/revoke
  generation: 1
  name: readonly
  namespace: apps
  uid: 8a983a42-05f1-5ee7-9afa-89bab06484a9
spec:
  accountRef:
    kind: NatsAccount
    name: shop
  preset: readonly
status:
  conditions:
  - Distributed=False NoSystemConnection
  - Ready=True Signed
  - ReferencesResolved=True Resolved
  credential:
    issuedAt: '2026-01-01T00:00:00Z'
    previous: []
    revocable: true
    scope: NatsAccount apps/shop
    secret: readonly-creds
  observedGeneration: 1
  publicKey: UDZNAYEZ2HI2VY3KGQESL4I4B2W7RWILN3TMGSSNF37RHXVDAKIM4BFE
  signedAt: '2026-01-01T00:00:00Z'
  signedBy: ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  annotations:
    sutler.dev/first-uid: f9e690c3-2932-5c27-b7be-ed2f3bbc9d47
    sutler.dev/overlap: 1h
    sutler.dev/rotate: first
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - auth.nats.mikluko.io/revoke
  generation: 1
  name: rotated
  namespace: apps
  uid: f9e690c3-2932-5c27-b7be-ed2f3bbc9d47
spec:
  accountRef:
    kind: NatsAccount
    name: shop
status:
  conditions:
  - Distributed=False NoSystemConnection
  - Ready=True Signed
  - ReferencesResolved=True Resolved
  credential:
    issuedAt: '2026-01-01T00:01:00Z'
    previous:
    - id: UAK4H7WXWBMTMRIUARHQ6Z2ZQ7DF3ODSUI345DDUWHGRU5MZPGV4RO3G
      replacedAt: '2026-01-01T00:01:00Z'
      until: '2026-01-01T01:01:00Z'
    revocable: true
    rotatedFor: first
    scope: NatsAccount apps/shop
    secret: rotated-creds
  observedGeneration: 1
  publicKey: UCAJEZ2RELGU6GXY7XNOWIVTD7OCTMWCPEVD43NDI5BKI5ZGRSIAP4NJ
  signedAt: '2026-01-01T00:01:00Z'
  signedBy: ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  annotations:
    sutler.dev/first-uid: 3dd3ca9b-da3e-5848-8cf6-283ee7355481
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - auth.nats.mikluko.io/revoke
  generation: 1
  name: guest
  namespace: guests
  uid: 3dd3ca9b-da3e-5848-8cf6-283ee7355481
spec:
  accountRef:
    kind: NatsAccount
    name: shop
    namespace: apps
status:
  conditions:
  - Distributed=False NoSystemConnection
  - Ready=True Signed
  - ReferencesResolved=True Resolved
  credential:
    issuedAt: '2026-01-01T00:00:00Z'
    previous: []
    revocable: true
    scope: NatsAccount apps/shop
    secret: guest-creds
  observedGeneration: 1
  publicKey: UCERHGH6N3R7ZY5Z76W7AMUWRQOX6OSZANLLZHOE7NUX3N546GGXHOKW
  signedAt: '2026-01-01T00:00:00Z'
  signedBy: ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A
---
apiVersion: v1
data:
  user.creds: |
    -----BEGIN NATS USER JWT-----
    jwt:{"jti":"JUPPEJEHVWLVAVBHZHJUYEXY3D6VCT4GMMEF36G53AHTZRWXCOFA","iat":1767225600,"iss":"ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A","name":"app","sub":"UCEW7E2EPAKVGLSMRVVRU56JWNX4IH65N2VHDTFDKL56R7SL2NNFJL6M","nats":{"data":-1,"issuer_account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","payload":-1,"pub":{"allow":["orders.>"],"deny":["orders.secret"]},"sub":{"allow":["_INBOX.>"]},"subs":-1,"type":"user","version":2}}.5ZDFx0B6
    ------END NATS USER JWT------

    The seed below is this user's private key. Keep this file secret.

    -----BEGIN USER NKEY SEED-----
    SUABHKEMWCLRMU4I7IN4S6IFKU64BIXWM4NX46IIUDZAA4FYE33NQBE4EI
    ------END USER NKEY SEED------
kind: Secret
metadata:
  annotations:
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:00:00Z"}'
    sutler.dev/owner: NatsUser/apps/app/34447dc3-1b1e-5caf-89bd-8d3ff60f6cef
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: app-creds
  namespace: apps
  ownerReferences:
  - apiVersion: auth.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsUser
    name: app
    uid: 34447dc3-1b1e-5caf-89bd-8d3ff60f6cef
  uid: 5da9033d-295c-56a4-9612-d4ecea7654d6
type: Opaque
---
apiVersion: v1
data:
  user.creds: |
    -----BEGIN NATS USER JWT-----
    jwt:{"jti":"ZMFSYAJWNJW7ZOXNIALXGI5HBVKROFY7BBEPUG3XFPD6RODGCNOA","iat":1767225600,"iss":"AAF44M2KNJFTC5KEA732MUYAPFXGARARG2QNSF6W23SXKVADKLKVCMTL","name":"auth-controller","sub":"UC4MQ4IH5LD7KQCHUIAYL7FT4ZEA7EUY5UUGL7MFWUKQCVZTVDA3WMQQ","nats":{"data":-1,"issuer_account":"ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM","payload":-1,"pub":{"allow":["$SYS.REQ.CLAIMS.UPDATE","$SYS.REQ.CLAIMS.DELETE","$SYS.REQ.ACCOUNT.*.CLAIMS.LOOKUP","$SYS.REQ.SERVER.PING.STATSZ","$SYS.REQ.SERVER.PING.CONNZ","$SYS.REQ.SERVER.*.KICK","$SYS.REQ.SERVER.PING.VARZ","$SYS.REQ.SERVER.PING.JSZ"]},"sub":{"allow":["_INBOX.auth-controller.>"]},"subs":-1,"type":"user","version":2}}.r6cTY17W
    ------END NATS USER JWT------

    The seed below is this user's private key. Keep this file secret.

    -----BEGIN USER NKEY SEED-----
    SUANYOWC32YLNMERK5QI5URJNWZQPBO3KIQGUDQLU4D6TPRHECPKHMWFTY
    ------END USER NKEY SEED------
kind: Secret
metadata:
  annotations:
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:00:00Z"}'
    sutler.dev/owner: NatsUser/apps/auth-controller/d285e6a1-2537-57dc-b9bf-60de83de9c6c
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: auth-controller-creds
  namespace: apps
  ownerReferences:
  - apiVersion: auth.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsUser
    name: auth-controller
    uid: d285e6a1-2537-57dc-b9bf-60de83de9c6c
  uid: d522ae71-f69d-5302-95f6-b23b96cef561
type: Opaque
---
apiVersion: v1
data:
  seed: SAACPWJICKKYESZGAO32Y7ECNQSGNGQDP4HHRKHFFSQSPPEHHKLQ2AEGEM
kind: Secret
metadata:
  annotations:
    auth.nats.mikluko.io/generated-for: account/closed
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: closed-account-identity
  namespace: apps
  uid: 9ad918ec-9efe-5542-888f-23970b1bb498
type: Opaque
---
apiVersion: v1
data:
  seed: SAAMBXMO46SEYQDQLCYYN5UNYSRZ5XUG2QYTZQRIPVYKQWZ7Z5G2GIT65A
kind: Secret
metadata:
  annotations:
    auth.nats.mikluko.io/generated-for: account/closed
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: closed-account-signing-1
  namespace: apps
  uid: 619fbd42-cbb0-5e10-ad50-37053ebeb1ce
type: Opaque
---
apiVersion: v1
data:
  user.creds: |
    -----BEGIN NATS USER JWT-----
    jwt:{"jti":"TVPLB7AGFMQZYJY6RJL273FGI6IN3IWMDYJWJMUWPDH7OGMQJ6TA","iat":1767225600,"iss":"AAF44M2KNJFTC5KEA732MUYAPFXGARARG2QNSF6W23SXKVADKLKVCMTL","name":"cluster-controller","sub":"UBW7M36IZYWYFXDNBOHTPF5OMVKWB4DPY2425OTJV5BWXNBJ7WEG3C3D","nats":{"data":-1,"issuer_account":"ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM","payload":-1,"pub":{"allow":["$SYS.REQ.SERVER.PING.STATSZ","$SYS.REQ.SERVER.PING.JSZ","$SYS.REQ.SERVER.PING.GATEWAYZ","$SYS.REQ.SERVER.PING.LEAFZ","$SYS.REQ.SERVER.*.VARZ","$SYS.REQ.SERVER.*.RELOAD","$JS.API.SERVER.EVACUATE","$JS.API.SERVER.REMOVE","$JS.API.META.LEADER.STEPDOWN"]},"sub":{"allow":["_INBOX.cluster-controller.>"]},"subs":-1,"type":"user","version":2}}.5CSivYcZ
    ------END NATS USER JWT------

    The seed below is this user's private key. Keep this file secret.

    -----BEGIN USER NKEY SEED-----
    SUACU6EBV74NWYRFWFOOWN4G7G4SFJ6SP2AP7UL6XLABAIG4WVFKQYRNXE
    ------END USER NKEY SEED------
kind: Secret
metadata:
  annotations:
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:00:00Z"}'
    sutler.dev/owner: NatsUser/apps/cluster-controller/a59aab5b-0946-558b-a44c-7e67670a4dfc
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: cluster-controller-creds
  namespace: apps
  ownerReferences:
  - apiVersion: auth.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsUser
    name: cluster-controller
    uid: a59aab5b-0946-558b-a44c-7e67670a4dfc
  uid: 517022df-6b7c-5c04-92b1-3c6130e208e4
type: Opaque
---
apiVersion: v1
data:
  user.creds: |
    -----BEGIN NATS USER JWT-----
    jwt:{"jti":"43JON77J3KTKZMBJLJ3SS4UCZTP5Q4MQ3T4AAGVVBZNBGFU7R4WQ","iat":1767225600,"iss":"AAF44M2KNJFTC5KEA732MUYAPFXGARARG2QNSF6W23SXKVADKLKVCMTL","name":"jetstream-controller","sub":"UBWI6PSZOG6RW6DWTWHHXNGKY662O2DVIHAET4GYQMIKDXUHLRPUR52U","nats":{"data":-1,"issuer_account":"ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM","payload":-1,"pub":{"allow":["$SYS.REQ.SERVER.PING.STATSZ","$SYS.REQ.SERVER.PING.JSZ","$SYS.REQ.SERVER.*.JSZ","$JS.API.ACCOUNT.STREAM.MOVE.*.*","$JS.API.ACCOUNT.STREAM.CANCEL_MOVE.*.*","acc.*.$JS.API.STREAM.LEADER.STEPDOWN.*","acc.*.$JS.API.CONSUMER.LEADER.STEPDOWN.*.*"]},"sub":{"allow":["_INBOX.jetstream-controller.>"]},"subs":-1,"type":"user","version":2}}.dVKxIOfb
    ------END NATS USER JWT------

    The seed below is this user's private key. Keep this file secret.

    -----BEGIN USER NKEY SEED-----
    SUAICBEIBGS3CJIZXZ53SU4LTFZUJ6WXOLBRIYBHATVC6QZYG46VDGFIKI
    ------END USER NKEY SEED------
kind: Secret
metadata:
  annotations:
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:00:00Z"}'
    sutler.dev/owner: NatsUser/apps/jetstream-controller/ad16c88d-0850-572b-b471-dc481a46f38c
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: jetstream-controller-creds
  namespace: apps
  ownerReferences:
  - apiVersion: auth.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsUser
    name: jetstream-controller
    uid: ad16c88d-0850-572b-b471-dc481a46f38c
  uid: 1eddfe5a-b636-5a61-8e39-5eaf7a343da7
type: Opaque
---
apiVersion: v1
data:
  user.creds: |
    -----BEGIN NATS USER JWT-----
    jwt:{"jti":"2LVGX2F553KQEFY2LQIGFSORBNHT7X3MAPWB562YA34REVX2HDNA","iat":1767225600,"iss":"ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A","name":"leafnode","sub":"UCJHLWNPVZXNOTEMAUBCMMJXTHMD2AKZPYZR3P3AWMECPRU6F46JDAQT","nats":{"allowed_connection_types":["LEAFNODE"],"data":-1,"issuer_account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","payload":-1,"pub":{},"sub":{},"subs":-1,"type":"user","version":2}}.ItSFQhbE
    ------END NATS USER JWT------

    The seed below is this user's private key. Keep this file secret.

    -----BEGIN USER NKEY SEED-----
    SUAJIL3XMBCWW355EYXTBXD4RC4Q7VP3OUMD4FP2PT6TKRTRCGSMUWUBII
    ------END USER NKEY SEED------
kind: Secret
metadata:
  annotations:
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:00:00Z"}'
    sutler.dev/owner: NatsUser/apps/leafnode/4c0cd8f0-96ab-5775-83e7-fbb6d0eac7dd
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: leafnode-creds
  namespace: apps
  ownerReferences:
  - apiVersion: auth.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsUser
    name: leafnode
    uid: 4c0cd8f0-96ab-5775-83e7-fbb6d0eac7dd
  uid: b1e6d2c4-edac-552a-b241-85617fe7fede
type: Opaque
---
apiVersion: v1
data:
  account.jwt: jwt:{"jti":"MCNKPROZIG2O4COA2NQMSNC4TAVYPB2G56G2R6MFR4M6NF4UBDLA","iat":1767225660,"exp":1767398460,"iss":"OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34","name":"shop","sub":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","nats":{"default_permissions":{"pub":{},"sub":{}},"exports":[{"name":"balance","response_type":"Singleton","subject":"balance.*","token_req":true,"type":"service"},{"name":"entries","subject":"entries.>","type":"stream"}],"limits":{"conn":50,"consumer":-1,"data":-1,"disk_storage":10737418240,"exports":-1,"imports":-1,"leaf":-1,"mem_storage":268435456,"payload":262144,"streams":-1,"subs":-1,"wildcards":true},"revocations":{"UAH66F43A4PBMAPPBNRPZKWESGLGNC4O4AZIE7BGPWRYFGWUJTVEWWNP":1767225660},"signing_keys":["ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A"],"type":"account","version":2}}.oDF1U5eL
  notes: zlib:{"ttl":172800,"issuers":[["ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A"]],"recovered":true,"proven":true,"members":null,"signer":{"publicKey":"ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A","secretKeyRef":{"name":"shop-account-signing-1","key":"seed"}}}
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-account: '{"operator":"main","account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","holder":{"kind":"NatsAccount","namespace":"apps","name":"shop"},"uid":"72328f4a-a9ca-53d9-9da6-f09d0bcecbc4","operator_uid":"a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5"}'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    sutler.dev/record: nats-account
  name: main-account-aagm2mnxekwjmbfzowbhshurhh2xvri6je4rifsegm6e7nph7uynfaa5
  namespace: apps
  uid: 871ad042-942e-59cc-8ab4-e5975576f849
type: Opaque
---
apiVersion: v1
data:
  account.jwt: jwt:{"jti":"B76HMCAVUZDZVHMQVDUGRAW2BGBUHKOUS7FUJY3BMIVFEC3QOPJQ","iat":1767225601,"exp":1767398400,"iss":"OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34","name":"reports","sub":"AALX5LLOIWCK5LEWJNJLHCESRPVJ4D2CPF2XTFMAM2BMTSLBO2OEW4GJ","nats":{"default_permissions":{"pub":{},"sub":{}},"imports":[{"account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","name":"balance","subject":"balance.*","token":"eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiJGM1BIVkhJSklJRFFTQ0NQNTVWSFpaREZJMkdNVUJLUzVBQUpDSUsyV0lHQU5MRko0VkhBIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJBQlRFN09LT0pNRjM2MkVSSlRVQ0RRMlNRQ1lHT08yVVdBRk1LMkpSSlpKMk9YM1BWVUdOTVMzQSIsIm5hbWUiOiJiYWxhbmNlIiwic3ViIjoiQUFMWDVMTE9JV0NLNUxFV0pOSkxIQ0VTUlBWSjREMkNQRjJYVEZNQU0yQk1UU0xCTzJPRVc0R0oiLCJuYXRzIjp7Imlzc3Vlcl9hY2NvdW50IjoiQUFHTTJNTlhFS1dKTUJGWk9XQkhTSFVSSEgyWFZSSTZKRTRSSUZTRUdNNkU3TlBIN1VZTkZBQTUiLCJraW5kIjoic2VydmljZSIsInN1YmplY3QiOiJiYWxhbmNlLioiLCJ0eXBlIjoiYWN0aXZhdGlvbiIsInZlcnNpb24iOjJ9fQ.SPXXifWGouLvoc3affO64hG3QwKQtahyFPwRIIZIqONqdXa9bzmz4Lv5T_M4uHP7nS1IAdJJB-rl8ewm3axIAw","type":"service"},{"account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","local_subject":"shop.entries.>","name":"entries","subject":"entries.>","type":"stream"}],"limits":{"conn":-1,"data":-1,"exports":-1,"imports":-1,"leaf":-1,"payload":-1,"subs":-1,"wildcards":true},"signing_keys":["AD7CPBLZD7EQQLYZCC6TRZXAZ7WX6N53ZEBON5ZMC5HWEAOE3ARNQWQE"],"type":"account","version":2}}.wJ4DtE3f
  notes: zlib:{"ttl":172800,"issuers":[],"recovered":false,"proven":true,"members":null,"signer":{"publicKey":"AD7CPBLZD7EQQLYZCC6TRZXAZ7WX6N53ZEBON5ZMC5HWEAOE3ARNQWQE","secretKeyRef":{"name":"reports-keys","key":"signing"}}}
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-account: '{"operator":"main","account":"AALX5LLOIWCK5LEWJNJLHCESRPVJ4D2CPF2XTFMAM2BMTSLBO2OEW4GJ","holder":{"kind":"NatsAccount","namespace":"apps","name":"reports"},"uid":"5ed36b21-46c5-526d-b6db-e2c3a7338d72","operator_uid":"a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5"}'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    sutler.dev/record: nats-account
  name: main-account-aalx5lloiwck5lewjnjlhcesrpvj4d2cpf2xtfmam2bmtslbo2oew4gj
  namespace: apps
  uid: d8a55ea1-d323-5252-9b5c-4d7aa6fe18e2
type: Opaque
---
apiVersion: v1
data:
  account.jwt: jwt:{"jti":"J525FM3RW3GIBBSRSI2JDVQ6WWYHTEEAL4JFWQ2FR2P6GTNKCJZQ","iat":1767225600,"iss":"OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34","name":"system","sub":"ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM","nats":{"default_permissions":{"pub":{},"sub":{}},"limits":{"conn":-1,"data":-1,"exports":-1,"imports":-1,"leaf":-1,"payload":-1,"subs":-1,"wildcards":true},"signing_keys":["AAF44M2KNJFTC5KEA732MUYAPFXGARARG2QNSF6W23SXKVADKLKVCMTL"],"type":"account","version":2}}.TmKNVerU
  notes: zlib:{"ttl":0,"issuers":[],"recovered":false,"proven":true,"members":null,"signer":{"publicKey":"AAF44M2KNJFTC5KEA732MUYAPFXGARARG2QNSF6W23SXKVADKLKVCMTL","secretKeyRef":{"name":"system-systemaccount-signing-1","key":"seed"}}}
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-account: '{"operator":"main","account":"ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM","holder":{"kind":"NatsSystemAccount","namespace":"apps","name":"system"},"uid":"fef50ae6-ba95-5a73-8740-43de2d03a285","operator_uid":"a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5"}'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    sutler.dev/record: nats-account
  name: main-account-adja4jh2z6yotvgkgh6zgbk2n4otx6bnykv4lzauw25k46anz7v3z7ym
  namespace: apps
  uid: ae807cf5-8158-5169-8eab-c1efe058c419
type: Opaque
---
apiVersion: v1
data:
  account.jwt: jwt:{"jti":"HIR3MGMJWOZRQ6RM4RUIOCPRWXLP46KOOJZSAKGE67EAOV3PQFEA","iat":1767225600,"exp":1767398400,"iss":"OB3HL4CFNVKRCCOUSUR3J3JWHXVSPZLFOLG5KFNHTXAAEFTHWSEVNH34","name":"closed","sub":"ADWDIIAWHNWYBO7WADJWGKTU6OV2O2XCAW6F7FU3R43J2A6CBGKQNJUO","nats":{"default_permissions":{"pub":{},"sub":{}},"limits":{"conn":-1,"data":-1,"exports":-1,"imports":-1,"leaf":-1,"payload":-1,"subs":-1,"wildcards":true},"signing_keys":["ADHWIAHO3X2SOQVRVHCAWEXVZ3ZIQ3ETEKF5OYBLJOH2TPOTS6KKIDRM"],"type":"account","version":2}}.TW-gThd_
  notes: zlib:{"ttl":172800,"issuers":[],"recovered":true,"proven":true,"members":{},"signer":{"publicKey":"ADHWIAHO3X2SOQVRVHCAWEXVZ3ZIQ3ETEKF5OYBLJOH2TPOTS6KKIDRM","secretKeyRef":{"name":"closed-account-signing-1","key":"seed"}}}
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-account: '{"operator":"main","account":"ADWDIIAWHNWYBO7WADJWGKTU6OV2O2XCAW6F7FU3R43J2A6CBGKQNJUO","holder":{"kind":"NatsAccount","namespace":"apps","name":"closed"},"uid":"0c058c18-bfa0-57b0-a511-f039caa16dbb","state":"Deleted","expires":"2026-01-03T00:00:00Z","operator_uid":"a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5","ended":1767225660}'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    sutler.dev/record: nats-account
  name: main-account-adwdiiawhnwybo7wadjwgktu6ov2o2xcaw6f7fu3r43j2a6cbgkqnjuo
  namespace: apps
  uid: 1e24fc97-e29f-5c29-9c1d-a62386d2c3da
type: Opaque
---
apiVersion: v1
data:
  seed: SOAAGOE6AWC3FJA3VWAQM4VBZIMQWBO2WKX4M3HWYZUYE4ZL4EDKOSDQUI
kind: Secret
metadata:
  annotations:
    auth.nats.mikluko.io/generated-for: operator/main
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: main-operator-identity
  namespace: apps
  uid: 3ca17073-0342-5fee-a9f3-7eb90b034bc9
type: Opaque
---
apiVersion: v1
data:
  seed: SOAPX3WUIAJNAXCAQSZINIMNVEX7QLU5QRDH4LXXRHPYL6UX3J3VLFCZ44
kind: Secret
metadata:
  annotations:
    auth.nats.mikluko.io/generated-for: operator/main
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: main-operator-signing-1
  namespace: apps
  uid: a3040cc9-2e36-506a-8f40-72d19168fa20
type: Opaque
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-user: '{"operator":"main","operator_uid":"a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5","account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","namespace":"apps","name":"leafnode","uids":["4c0cd8f0-96ab-5775-83e7-fbb6d0eac7dd"],"keys":{"UCJHLWNPVZXNOTEMAUBCMMJXTHMD2AKZPYZR3P3AWMECPRU6F46JDAQT":{"signed":1767225600}}}'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    sutler.dev/record: nats-user
  name: main-user-2b4963565476b477db49
  namespace: apps
  uid: bc970f13-208f-59c7-82ba-30d3ef716d43
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-user: '{"operator":"main","operator_uid":"a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5","account":"AALX5LLOIWCK5LEWJNJLHCESRPVJ4D2CPF2XTFMAM2BMTSLBO2OEW4GJ","namespace":"apps","name":"own-key","uids":["d765e28a-3960-5a11-bb74-e5c3d96ae961"],"keys":{"UA54COEGX3FY2SLGRIUHNDZ2IZHGM6GLPID64SFT3CQPEH3ZW26CO6EU":{"signed":1767225600,"client_held":true}}}'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    sutler.dev/record: nats-user
  name: main-user-50f19704093a70a9cefb
  namespace: apps
  uid: 5e9e38cf-b2fe-5e3b-810f-6acfdc0c6c99
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-user: '{"operator":"main","operator_uid":"a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5","account":"ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM","namespace":"apps","name":"auth-controller","uids":["d285e6a1-2537-57dc-b9bf-60de83de9c6c"],"keys":{"UC4MQ4IH5LD7KQCHUIAYL7FT4ZEA7EUY5UUGL7MFWUKQCVZTVDA3WMQQ":{"signed":1767225600}}}'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    sutler.dev/record: nats-user
  name: main-user-58bb31f58c32fad65354
  namespace: apps
  uid: 3fcb4217-0009-517c-8a88-f284adc2c687
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-user: '{"operator":"main","operator_uid":"a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5","account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","namespace":"apps","name":"readonly","uids":["8a983a42-05f1-5ee7-9afa-89bab06484a9"],"keys":{"UDZNAYEZ2HI2VY3KGQESL4I4B2W7RWILN3TMGSSNF37RHXVDAKIM4BFE":{"signed":1767225600}}}'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    sutler.dev/record: nats-user
  name: main-user-8b2ebd34a5fb562b1f49
  namespace: apps
  uid: 1aea1c4d-3458-58cf-abd9-e09b68f2dc8b
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-user: '{"operator":"main","operator_uid":"a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5","account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","namespace":"guests","name":"guest","uids":["3dd3ca9b-da3e-5848-8cf6-283ee7355481"],"keys":{"UCERHGH6N3R7ZY5Z76W7AMUWRQOX6OSZANLLZHOE7NUX3N546GGXHOKW":{"signed":1767225600}}}'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    sutler.dev/record: nats-user
  name: main-user-ab4ad76dcc86ad8fde8f
  namespace: apps
  uid: 2912a23a-d999-5ce3-85b2-6ee5e6476ef3
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-user: '{"operator":"main","operator_uid":"a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5","account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","namespace":"apps","name":"rotated","uids":["f9e690c3-2932-5c27-b7be-ed2f3bbc9d47"],"keys":{"UAK4H7WXWBMTMRIUARHQ6Z2ZQ7DF3ODSUI345DDUWHGRU5MZPGV4RO3G":{"signed":1767225600},"UCAJEZ2RELGU6GXY7XNOWIVTD7OCTMWCPEVD43NDI5BKI5ZGRSIAP4NJ":{"signed":1767225660}}}'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    sutler.dev/record: nats-user
  name: main-user-b439ae2ddbf3f923f120
  namespace: apps
  uid: dd191b25-cb9e-53c7-85cf-b212daf9959f
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-user: '{"operator":"main","operator_uid":"a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5","account":"ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM","namespace":"apps","name":"jetstream-controller","uids":["ad16c88d-0850-572b-b471-dc481a46f38c"],"keys":{"UBWI6PSZOG6RW6DWTWHHXNGKY662O2DVIHAET4GYQMIKDXUHLRPUR52U":{"signed":1767225600}}}'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    sutler.dev/record: nats-user
  name: main-user-df32f130e7613e5263c3
  namespace: apps
  uid: cc30f3cf-1ac5-5cb3-9c9b-08a877bee6a9
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-user: '{"operator":"main","operator_uid":"a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5","account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","namespace":"apps","name":"app","uids":["34447dc3-1b1e-5caf-89bd-8d3ff60f6cef"],"keys":{"UCEW7E2EPAKVGLSMRVVRU56JWNX4IH65N2VHDTFDKL56R7SL2NNFJL6M":{"signed":1767225600}}}'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    sutler.dev/record: nats-user
  name: main-user-e137f17cae88eec7e7cd
  namespace: apps
  uid: a7200372-6c83-5a82-b556-00b262cd28f4
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-user: '{"operator":"main","operator_uid":"a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5","account":"ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM","namespace":"apps","name":"cluster-controller","uids":["a59aab5b-0946-558b-a44c-7e67670a4dfc"],"keys":{"UBW7M36IZYWYFXDNBOHTPF5OMVKWB4DPY2425OTJV5BWXNBJ7WEG3C3D":{"signed":1767225600}}}'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    sutler.dev/record: nats-user
  name: main-user-f19fe923e85034853932
  namespace: apps
  uid: 84c34bc1-4a4a-5965-a5ff-f9aa5d8a8ffa
---
apiVersion: v1
data:
  user.creds: |
    -----BEGIN NATS USER JWT-----
    jwt:{"jti":"XXWIBO3YUQCSCFMTISXHYBRPMMBBHLC4XYBFPSOCV6DNJYGAQJ4A","iat":1767225600,"iss":"ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A","name":"readonly","sub":"UDZNAYEZ2HI2VY3KGQESL4I4B2W7RWILN3TMGSSNF37RHXVDAKIM4BFE","nats":{"data":-1,"issuer_account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","payload":-1,"pub":{"allow":["$JS.API.INFO","$JS.API.STREAM.NAMES","$JS.API.STREAM.LIST","$JS.API.STREAM.INFO.*","$JS.API.CONSUMER.NAMES.*","$JS.API.CONSUMER.LIST.*","$JS.API.CONSUMER.INFO.*.*"]},"sub":{"allow":["_INBOX.readonly.>"]},"subs":-1,"type":"user","version":2}}.2hxios28
    ------END NATS USER JWT------

    The seed below is this user's private key. Keep this file secret.

    -----BEGIN USER NKEY SEED-----
    SUAAAT57T4FQFC5H244S64NILEWS4JNFZWWSC5X76Q3BIHE5ECDBYDUMR4
    ------END USER NKEY SEED------
kind: Secret
metadata:
  annotations:
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:00:00Z"}'
    sutler.dev/owner: NatsUser/apps/readonly/8a983a42-05f1-5ee7-9afa-89bab06484a9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: readonly-creds
  namespace: apps
  ownerReferences:
  - apiVersion: auth.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsUser
    name: readonly
    uid: 8a983a42-05f1-5ee7-9afa-89bab06484a9
  uid: 88a1dcc9-71e8-5996-8555-ec0fe8e47c18
type: Opaque
---
apiVersion: v1
data:
  identity: SAAOMPCIIR4DGARIQETR2MC5L5DB75NJSE6MXSUSTWT2PLFIAEEYDJFJIE
  signing: SAAO7X2XXLNFAWSWITYAQTRVG7TE6WQYSQTOXBYXQRJNRGXK2VMXUXRKAE
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: reports-keys
  namespace: apps
  uid: 1511f8ff-6383-5e0c-833a-0851262bad84
---
apiVersion: v1
data:
  user.creds: |
    -----BEGIN NATS USER JWT-----
    jwt:{"jti":"QSBILUF55KLYDUNSC4TUZWQ72FJ76O42XT2TFKDRKDF5LHA5OTLA","iat":1767225660,"iss":"ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A","name":"rotated","sub":"UCAJEZ2RELGU6GXY7XNOWIVTD7OCTMWCPEVD43NDI5BKI5ZGRSIAP4NJ","nats":{"data":-1,"issuer_account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","payload":-1,"pub":{},"sub":{},"subs":-1,"type":"user","version":2}}.-U9zVzIy
    ------END NATS USER JWT------

    The seed below is this user's private key. Keep this file secret.

    -----BEGIN USER NKEY SEED-----
    SUAGIV3FTV5A4BR6QZ4HUIXZUHISANKVH324YJ3HYPN4VAWXYGGGIHRI7M
    ------END USER NKEY SEED------
kind: Secret
metadata:
  annotations:
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:01:00Z","rotatedFor":"first","retired":[{"id":"UAK4H7WXWBMTMRIUARHQ6Z2ZQ7DF3ODSUI345DDUWHGRU5MZPGV4RO3G","replacedAt":"2026-01-01T00:01:00Z","until":"2026-01-01T01:01:00Z"}]}'
    sutler.dev/owner: NatsUser/apps/rotated/f9e690c3-2932-5c27-b7be-ed2f3bbc9d47
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: rotated-creds
  namespace: apps
  ownerReferences:
  - apiVersion: auth.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsUser
    name: rotated
    uid: f9e690c3-2932-5c27-b7be-ed2f3bbc9d47
  uid: 1eb2cbb8-e548-5451-ace6-8e62613c2da0
type: Opaque
---
apiVersion: v1
data:
  seed: SAAKYIDOHDLSQPVDQNKES53K54AHNYV4NEFWMXWSNPMNJHQUNIUWV3Y36U
kind: Secret
metadata:
  annotations:
    auth.nats.mikluko.io/generated-for: account/shop
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: shop-account-identity
  namespace: apps
  uid: 3280d3ae-8ec7-5ddb-8751-df2128501e03
type: Opaque
---
apiVersion: v1
data:
  seed: SAAPPAEYCVIBYA3LLRHMVAHPI33VX5IV53A5HRTNPIW2RNY46VSAYOCEMA
kind: Secret
metadata:
  annotations:
    auth.nats.mikluko.io/generated-for: account/shop
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: shop-account-signing-1
  namespace: apps
  uid: dc21ea48-863a-57a0-843e-11068bc8d2c6
type: Opaque
---
apiVersion: v1
data:
  seed: SAAIH5YL6YKMW7T3UB2PWQFPW5VSP4R4PZJZGKBZPR3GM73YZ5GFLEET24
kind: Secret
metadata:
  annotations:
    auth.nats.mikluko.io/generated-for: systemaccount/system
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: system-systemaccount-identity
  namespace: apps
  uid: 18d71473-de8e-55af-b815-1b4fcb3b0c10
type: Opaque
---
apiVersion: v1
data:
  seed: SAAGMCUHDFTXBZUGLFVVYMWZHRKYMWCJ57AW6EUQFA7I3N6FZO63WSNHXE
kind: Secret
metadata:
  annotations:
    auth.nats.mikluko.io/generated-for: systemaccount/system
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: system-systemaccount-signing-1
  namespace: apps
  uid: 658dec69-9107-5dd5-a66c-67deec57bc5e
type: Opaque
---
apiVersion: v1
data:
  user.creds: |
    -----BEGIN NATS USER JWT-----
    jwt:{"jti":"F2SRFUKYSPWUSHP3JKLAIF7EXSX4GZA5IRMADMH4FRMHFCE5SC7A","iat":1767225600,"iss":"ABTE7OKOJMF362ERJTUCDQ2SQCYGOO2UWAFMK2JRJZJ2OX3PVUGNMS3A","name":"guest","sub":"UCERHGH6N3R7ZY5Z76W7AMUWRQOX6OSZANLLZHOE7NUX3N546GGXHOKW","nats":{"data":-1,"issuer_account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","payload":-1,"pub":{},"sub":{},"subs":-1,"type":"user","version":2}}.R2oB-XKn
    ------END NATS USER JWT------

    The seed below is this user's private key. Keep this file secret.

    -----BEGIN USER NKEY SEED-----
    SUAM5RPYYUSCRTWGVLELFZYCAQJCR32C7YZDZUWHET3SDCSUAB5TIBF7BE
    ------END USER NKEY SEED------
kind: Secret
metadata:
  annotations:
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:00:00Z"}'
    sutler.dev/owner: NatsUser/guests/guest/3dd3ca9b-da3e-5848-8cf6-283ee7355481
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: guest-creds
  namespace: guests
  ownerReferences:
  - apiVersion: auth.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsUser
    name: guest
    uid: 3dd3ca9b-da3e-5848-8cf6-283ee7355481
  uid: beb59d1b-69f0-533c-8b79-3e04aaf57dd4
type: Opaque
