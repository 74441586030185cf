# What version 0.1.0 stored. Never edit this file.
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
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the JWT is signed; the condition Distributed says why servers lack it
    observedGeneration: 1
    reason: Signed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: AllImportsResolved
    status: 'True'
    type: ReferencesResolved
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no system connection serves this operator, so nothing is sent to servers; list one in the NatsOperator's spec.systemConnections
    observedGeneration: 1
    reason: NoSystemConnection
    status: 'False'
    type: Distributed
  imports:
  - export: shop/entries
    localSubject: shop.entries.>
    subject: entries.>
    type: Stream
  - activation: Signed
    export: shop/balance
    subject: balance.*
    type: Service
  jwt: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiJCNzZITUNBVlVaRFpWSE1RVkRVR1JBVzJCR0JVSEtPVVM3RlVKWTNCTUlWRkVDM1FPUEpRIiwiaWF0IjoxNzY3MjI1NjAxLCJleHAiOjE3NjczOTg0MDAsImlzcyI6Ik9CM0hMNENGTlZLUkNDT1VTVVIzSjNKV0hYVlNQWkxGT0xHNUtGTkhUWEFBRUZUSFdTRVZOSDM0IiwibmFtZSI6InJlcG9ydHMiLCJzdWIiOiJBQUxYNUxMT0lXQ0s1TEVXSk5KTEhDRVNSUFZKNEQyQ1BGMlhURk1BTTJCTVRTTEJPMk9FVzRHSiIsIm5hdHMiOnsiZGVmYXVsdF9wZXJtaXNzaW9ucyI6eyJwdWIiOnt9LCJzdWIiOnt9fSwiaW1wb3J0cyI6W3siYWNjb3VudCI6IkFBR00yTU5YRUtXSk1CRlpPV0JIU0hVUkhIMlhWUkk2SkU0UklGU0VHTTZFN05QSDdVWU5GQUE1IiwibmFtZSI6ImJhbGFuY2UiLCJzdWJqZWN0IjoiYmFsYW5jZS4qIiwidG9rZW4iOiJleUowZVhBaU9pSktWMVFpTENKaGJHY2lPaUpsWkRJMU5URTVMVzVyWlhraWZRLmV5SnFkR2tpT2lKR00xQklWa2hKU2tsSlJGRlRRME5RTlRWV1NGcGFSRVpKTWtkTlZVSkxVelZCUVVwRFNVc3lWMGxIUVU1TVJrbzBWa2hCSWl3aWFXRjBJam94TnpZM01qSTFOakF3TENKcGMzTWlPaUpCUWxSRk4wOUxUMHBOUmpNMk1rVlNTbFJWUTBSUk1sTlJRMWxIVDA4eVZWZEJSazFMTWtwU1NscEtNazlZTTFCV1ZVZE9UVk16UVNJc0ltNWhiV1VpT2lKaVlXeGhibU5sSWl3aWMzVmlJam9pUVVGTVdEVk1URTlKVjBOTE5VeEZWMHBPU2t4SVEwVlRVbEJXU2pSRU1rTlFSakpZVkVaTlFVMHlRazFVVTB4Q1R6SlBSVmMwUjBvaUxDSnVZWFJ6SWpwN0ltbHpjM1ZsY2w5aFkyTnZkVzUwSWpvaVFVRkhUVEpOVGxoRlMxZEtUVUpHV2s5WFFraFRTRlZTU0VneVdGWlNTVFpLUlRSU1NVWlRSVWROTmtVM1RsQklOMVZaVGtaQlFUVWlMQ0pyYVc1a0lqb2ljMlZ5ZG1salpTSXNJbk4xWW1wbFkzUWlPaUppWVd4aGJtTmxMaW9pTENKMGVYQmxJam9pWVdOMGFYWmhkR2x2YmlJc0luWmxjbk5wYjI0aU9qSjlmUS5TUFhYaWZXR291THZvYzNhZmZPNjRoRzNRd0tRdGFoeUZQd1JJSVpJcU9OcWRYYTliem16NEx2NVRfTTR1SFA3blMxSUFkSkpCLXJsOGV3bTNheElBdyIsInR5cGUiOiJzZXJ2aWNlIn0seyJhY2NvdW50IjoiQUFHTTJNTlhFS1dKTUJGWk9XQkhTSFVSSEgyWFZSSTZKRTRSSUZTRUdNNkU3TlBIN1VZTkZBQTUiLCJsb2NhbF9zdWJqZWN0Ijoic2hvcC5lbnRyaWVzLj4iLCJuYW1lIjoiZW50cmllcyIsInN1YmplY3QiOiJlbnRyaWVzLj4iLCJ0eXBlIjoic3RyZWFtIn1dLCJsaW1pdHMiOnsiY29ubiI6LTEsImRhdGEiOi0xLCJleHBvcnRzIjotMSwiaW1wb3J0cyI6LTEsImxlYWYiOi0xLCJwYXlsb2FkIjotMSwic3VicyI6LTEsIndpbGRjYXJkcyI6dHJ1ZX0sInNpZ25pbmdfa2V5cyI6WyJBRDdDUEJMWkQ3RVFRTFlaQ0M2VFJaWEFaN1dYNk41M1pFQk9ONVpNQzVIV0VBT0UzQVJOUVdRRSJdLCJ0eXBlIjoiYWNjb3VudCIsInZlcnNpb24iOjJ9fQ.wJ4DtE3fczdYsHbIZiSLhE0nny4PkZWwusWRXWhn5b246OvqlpJOXs3p3kSerZBDjFDse9CDB8UJvT74gnxeDA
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
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the JWT is signed; the condition Distributed says why servers lack it
    observedGeneration: 1
    reason: Signed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: AllImportsResolved
    status: 'True'
    type: ReferencesResolved
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no system connection serves this operator, so nothing is sent to servers; list one in the NatsOperator's spec.systemConnections
    observedGeneration: 1
    reason: NoSystemConnection
    status: 'False'
    type: Distributed
  jwt: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiJNQ05LUFJPWklHMk80Q09BMk5RTVNOQzRUQVZZUEIyRzU2RzJSNk1GUjRNNk5GNFVCRExBIiwiaWF0IjoxNzY3MjI1NjYwLCJleHAiOjE3NjczOTg0NjAsImlzcyI6Ik9CM0hMNENGTlZLUkNDT1VTVVIzSjNKV0hYVlNQWkxGT0xHNUtGTkhUWEFBRUZUSFdTRVZOSDM0IiwibmFtZSI6InNob3AiLCJzdWIiOiJBQUdNMk1OWEVLV0pNQkZaT1dCSFNIVVJISDJYVlJJNkpFNFJJRlNFR002RTdOUEg3VVlORkFBNSIsIm5hdHMiOnsiZGVmYXVsdF9wZXJtaXNzaW9ucyI6eyJwdWIiOnt9LCJzdWIiOnt9fSwiZXhwb3J0cyI6W3sibmFtZSI6ImJhbGFuY2UiLCJyZXNwb25zZV90eXBlIjoiU2luZ2xldG9uIiwic3ViamVjdCI6ImJhbGFuY2UuKiIsInRva2VuX3JlcSI6dHJ1ZSwidHlwZSI6InNlcnZpY2UifSx7Im5hbWUiOiJlbnRyaWVzIiwic3ViamVjdCI6ImVudHJpZXMuPiIsInR5cGUiOiJzdHJlYW0ifV0sImxpbWl0cyI6eyJjb25uIjo1MCwiY29uc3VtZXIiOi0xLCJkYXRhIjotMSwiZGlza19zdG9yYWdlIjoxMDczNzQxODI0MCwiZXhwb3J0cyI6LTEsImltcG9ydHMiOi0xLCJsZWFmIjotMSwibWVtX3N0b3JhZ2UiOjI2ODQzNTQ1NiwicGF5bG9hZCI6MjYyMTQ0LCJzdHJlYW1zIjotMSwic3VicyI6LTEsIndpbGRjYXJkcyI6dHJ1ZX0sInJldm9jYXRpb25zIjp7IlVBSDY2RjQzQTRQQk1BUFBCTlJQWktXRVNHTEdOQzRPNEFaSUU3QkdQV1JZRkdXVUpUVkVXV05QIjoxNzY3MjI1NjYwfSwic2lnbmluZ19rZXlzIjpbIkFCVEU3T0tPSk1GMzYyRVJKVFVDRFEyU1FDWUdPTzJVV0FGTUsySlJKWkoyT1gzUFZVR05NUzNBIl0sInR5cGUiOiJhY2NvdW50IiwidmVyc2lvbiI6Mn19.oDF1U5eLXnPd5-ml_hT0NLoN2nfvbbKaK45MkebykYCtoSIXS60M2pe61ikby1UOztJcgTKmV_-Q8_9WGsPJAA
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: ReferencesResolved
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: status holds the key and JWT of NatsAccount apps/shop
    observedGeneration: 1
    reason: Mirrored
    status: 'True'
    type: Ready
  jwt: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiJNQ05LUFJPWklHMk80Q09BMk5RTVNOQzRUQVZZUEIyRzU2RzJSNk1GUjRNNk5GNFVCRExBIiwiaWF0IjoxNzY3MjI1NjYwLCJleHAiOjE3NjczOTg0NjAsImlzcyI6Ik9CM0hMNENGTlZLUkNDT1VTVVIzSjNKV0hYVlNQWkxGT0xHNUtGTkhUWEFBRUZUSFdTRVZOSDM0IiwibmFtZSI6InNob3AiLCJzdWIiOiJBQUdNMk1OWEVLV0pNQkZaT1dCSFNIVVJISDJYVlJJNkpFNFJJRlNFR002RTdOUEg3VVlORkFBNSIsIm5hdHMiOnsiZGVmYXVsdF9wZXJtaXNzaW9ucyI6eyJwdWIiOnt9LCJzdWIiOnt9fSwiZXhwb3J0cyI6W3sibmFtZSI6ImJhbGFuY2UiLCJyZXNwb25zZV90eXBlIjoiU2luZ2xldG9uIiwic3ViamVjdCI6ImJhbGFuY2UuKiIsInRva2VuX3JlcSI6dHJ1ZSwidHlwZSI6InNlcnZpY2UifSx7Im5hbWUiOiJlbnRyaWVzIiwic3ViamVjdCI6ImVudHJpZXMuPiIsInR5cGUiOiJzdHJlYW0ifV0sImxpbWl0cyI6eyJjb25uIjo1MCwiY29uc3VtZXIiOi0xLCJkYXRhIjotMSwiZGlza19zdG9yYWdlIjoxMDczNzQxODI0MCwiZXhwb3J0cyI6LTEsImltcG9ydHMiOi0xLCJsZWFmIjotMSwibWVtX3N0b3JhZ2UiOjI2ODQzNTQ1NiwicGF5bG9hZCI6MjYyMTQ0LCJzdHJlYW1zIjotMSwic3VicyI6LTEsIndpbGRjYXJkcyI6dHJ1ZX0sInJldm9jYXRpb25zIjp7IlVBSDY2RjQzQTRQQk1BUFBCTlJQWktXRVNHTEdOQzRPNEFaSUU3QkdQV1JZRkdXVUpUVkVXV05QIjoxNzY3MjI1NjYwfSwic2lnbmluZ19rZXlzIjpbIkFCVEU3T0tPSk1GMzYyRVJKVFVDRFEyU1FDWUdPTzJVV0FGTUsySlJKWkoyT1gzUFZVR05NUzNBIl0sInR5cGUiOiJhY2NvdW50IiwidmVyc2lvbiI6Mn19.oDF1U5eLXnPd5-ml_hT0NLoN2nfvbbKaK45MkebykYCtoSIXS60M2pe61ikby1UOztJcgTKmV_-Q8_9WGsPJAA
  observedGeneration: 1
  publicKey: AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsOperator
metadata:
  annotations:
    sutler.dev/first-uid: a357b5dc-74b7-50f9-b76d-d6b9ef5a72d5
    sutler.dev/generated-seeds: apps/main-operator-identity apps/main-operator-signing-1
    sutler.dev/operator-jwt: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiI2VlZZTUgzTkNNNUdCV1hBUDZJNDcyV1FJQ0FTTk9LTEZJR0NDNFdLUDVXRVBNUFhYU0NBIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPRFo0S1lTSTRHSVE1NFhMSFI0Mkw2WjJXV0Y0UFdOSVZZRFNXN0VQSElOS0hSMk82UFVFTEZUTSIsIm5hbWUiOiJtYWluIiwic3ViIjoiT0RaNEtZU0k0R0lRNTRYTEhSNDJMNloyV1dGNFBXTklWWURTVzdFUEhJTktIUjJPNlBVRUxGVE0iLCJuYXRzIjp7InNpZ25pbmdfa2V5cyI6WyJPQjNITDRDRk5WS1JDQ09VU1VSM0ozSldIWFZTUFpMRk9MRzVLRk5IVFhBQUVGVEhXU0VWTkgzNCJdLCJzeXN0ZW1fYWNjb3VudCI6IkFESkE0SkgyWjZZT1RWR0tHSDZaR0JLMk40T1RYNkJOWUtWNExaQVVXMjVLNDZBTlo3VjNaN1lNIiwidHlwZSI6Im9wZXJhdG9yIiwidmVyc2lvbiI6Mn19.tpeosGvkOquJGAYkomLvrqNSFF2I0WFgvdqXR4EUi2ZrfqFAIoCQ0eCurKlOD5NQScwacf_fNbov2BnUgBfPBg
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: ReferencesResolved
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the JWTs of the operator and its system account are signed
    observedGeneration: 1
    reason: Signed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no account is signed by a retiring key
    observedGeneration: 1
    reason: NoneInUse
    status: 'False'
    type: RetiringKeysInUse
  deletedAccounts:
  - expires: '2026-01-03T00:00:00Z'
    publicKey: ADWDIIAWHNWYBO7WADJWGKTU6OV2O2XCAW6F7FU3R43J2A6CBGKQNJUO
  jwt: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiI2VlZZTUgzTkNNNUdCV1hBUDZJNDcyV1FJQ0FTTk9LTEZJR0NDNFdLUDVXRVBNUFhYU0NBIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPRFo0S1lTSTRHSVE1NFhMSFI0Mkw2WjJXV0Y0UFdOSVZZRFNXN0VQSElOS0hSMk82UFVFTEZUTSIsIm5hbWUiOiJtYWluIiwic3ViIjoiT0RaNEtZU0k0R0lRNTRYTEhSNDJMNloyV1dGNFBXTklWWURTVzdFUEhJTktIUjJPNlBVRUxGVE0iLCJuYXRzIjp7InNpZ25pbmdfa2V5cyI6WyJPQjNITDRDRk5WS1JDQ09VU1VSM0ozSldIWFZTUFpMRk9MRzVLRk5IVFhBQUVGVEhXU0VWTkgzNCJdLCJzeXN0ZW1fYWNjb3VudCI6IkFESkE0SkgyWjZZT1RWR0tHSDZaR0JLMk40T1RYNkJOWUtWNExaQVVXMjVLNDZBTlo3VjNaN1lNIiwidHlwZSI6Im9wZXJhdG9yIiwidmVyc2lvbiI6Mn19.tpeosGvkOquJGAYkomLvrqNSFF2I0WFgvdqXR4EUi2ZrfqFAIoCQ0eCurKlOD5NQScwacf_fNbov2BnUgBfPBg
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
    jwt: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiJKNTI1Rk0zUlczR0lCQlNSU0kySkRWUTZXV1lIVEVFQUw0SkZXUTJGUjJQNkdUTktDSlpRIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQjNITDRDRk5WS1JDQ09VU1VSM0ozSldIWFZTUFpMRk9MRzVLRk5IVFhBQUVGVEhXU0VWTkgzNCIsIm5hbWUiOiJzeXN0ZW0iLCJzdWIiOiJBREpBNEpIMlo2WU9UVkdLR0g2WkdCSzJONE9UWDZCTllLVjRMWkFVVzI1SzQ2QU5aN1YzWjdZTSIsIm5hdHMiOnsiZGVmYXVsdF9wZXJtaXNzaW9ucyI6eyJwdWIiOnt9LCJzdWIiOnt9fSwibGltaXRzIjp7ImNvbm4iOi0xLCJkYXRhIjotMSwiZXhwb3J0cyI6LTEsImltcG9ydHMiOi0xLCJsZWFmIjotMSwicGF5bG9hZCI6LTEsInN1YnMiOi0xLCJ3aWxkY2FyZHMiOnRydWV9LCJzaWduaW5nX2tleXMiOlsiQUFGNDRNMktOSkZUQzVLRUE3MzJNVVlBUEZYR0FSQVJHMlFOU0Y2VzIzU1hLVkFES0xLVkNNVEwiXSwidHlwZSI6ImFjY291bnQiLCJ2ZXJzaW9uIjoyfX0.TmKNVerU7MS5c-KZy2eWWdXHJVFPQihl1kBzk-4YZDENkOFGBimY2ZOHK2Nh0qrnn5xZNZ37vlYX85MvzvglCg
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: ReferencesResolved
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: status holds the JWTs of NatsOperator apps/main
    observedGeneration: 1
    reason: Mirrored
    status: 'True'
    type: Ready
  observedGeneration: 1
  operatorJWT: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiI2VlZZTUgzTkNNNUdCV1hBUDZJNDcyV1FJQ0FTTk9LTEZJR0NDNFdLUDVXRVBNUFhYU0NBIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPRFo0S1lTSTRHSVE1NFhMSFI0Mkw2WjJXV0Y0UFdOSVZZRFNXN0VQSElOS0hSMk82UFVFTEZUTSIsIm5hbWUiOiJtYWluIiwic3ViIjoiT0RaNEtZU0k0R0lRNTRYTEhSNDJMNloyV1dGNFBXTklWWURTVzdFUEhJTktIUjJPNlBVRUxGVE0iLCJuYXRzIjp7InNpZ25pbmdfa2V5cyI6WyJPQjNITDRDRk5WS1JDQ09VU1VSM0ozSldIWFZTUFpMRk9MRzVLRk5IVFhBQUVGVEhXU0VWTkgzNCJdLCJzeXN0ZW1fYWNjb3VudCI6IkFESkE0SkgyWjZZT1RWR0tHSDZaR0JLMk40T1RYNkJOWUtWNExaQVVXMjVLNDZBTlo3VjNaN1lNIiwidHlwZSI6Im9wZXJhdG9yIiwidmVyc2lvbiI6Mn19.tpeosGvkOquJGAYkomLvrqNSFF2I0WFgvdqXR4EUi2ZrfqFAIoCQ0eCurKlOD5NQScwacf_fNbov2BnUgBfPBg
  systemAccountJWT: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiJKNTI1Rk0zUlczR0lCQlNSU0kySkRWUTZXV1lIVEVFQUw0SkZXUTJGUjJQNkdUTktDSlpRIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQjNITDRDRk5WS1JDQ09VU1VSM0ozSldIWFZTUFpMRk9MRzVLRk5IVFhBQUVGVEhXU0VWTkgzNCIsIm5hbWUiOiJzeXN0ZW0iLCJzdWIiOiJBREpBNEpIMlo2WU9UVkdLR0g2WkdCSzJONE9UWDZCTllLVjRMWkFVVzI1SzQ2QU5aN1YzWjdZTSIsIm5hdHMiOnsiZGVmYXVsdF9wZXJtaXNzaW9ucyI6eyJwdWIiOnt9LCJzdWIiOnt9fSwibGltaXRzIjp7ImNvbm4iOi0xLCJkYXRhIjotMSwiZXhwb3J0cyI6LTEsImltcG9ydHMiOi0xLCJsZWFmIjotMSwicGF5bG9hZCI6LTEsInN1YnMiOi0xLCJ3aWxkY2FyZHMiOnRydWV9LCJzaWduaW5nX2tleXMiOlsiQUFGNDRNMktOSkZUQzVLRUE3MzJNVVlBUEZYR0FSQVJHMlFOU0Y2VzIzU1hLVkFES0xLVkNNVEwiXSwidHlwZSI6ImFjY291bnQiLCJ2ZXJzaW9uIjoyfX0.TmKNVerU7MS5c-KZy2eWWdXHJVFPQihl1kBzk-4YZDENkOFGBimY2ZOHK2Nh0qrnn5xZNZ37vlYX85MvzvglCg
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the JWT is signed; the condition Distributed says why servers lack it
    observedGeneration: 1
    reason: Signed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: ReferencesResolved
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no system connection serves this operator, so nothing is sent to servers; list one in the NatsOperator's spec.systemConnections
    observedGeneration: 1
    reason: NoSystemConnection
    status: 'False'
    type: Distributed
  jwt: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiJKNTI1Rk0zUlczR0lCQlNSU0kySkRWUTZXV1lIVEVFQUw0SkZXUTJGUjJQNkdUTktDSlpRIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQjNITDRDRk5WS1JDQ09VU1VSM0ozSldIWFZTUFpMRk9MRzVLRk5IVFhBQUVGVEhXU0VWTkgzNCIsIm5hbWUiOiJzeXN0ZW0iLCJzdWIiOiJBREpBNEpIMlo2WU9UVkdLR0g2WkdCSzJONE9UWDZCTllLVjRMWkFVVzI1SzQ2QU5aN1YzWjdZTSIsIm5hdHMiOnsiZGVmYXVsdF9wZXJtaXNzaW9ucyI6eyJwdWIiOnt9LCJzdWIiOnt9fSwibGltaXRzIjp7ImNvbm4iOi0xLCJkYXRhIjotMSwiZXhwb3J0cyI6LTEsImltcG9ydHMiOi0xLCJsZWFmIjotMSwicGF5bG9hZCI6LTEsInN1YnMiOi0xLCJ3aWxkY2FyZHMiOnRydWV9LCJzaWduaW5nX2tleXMiOlsiQUFGNDRNMktOSkZUQzVLRUE3MzJNVVlBUEZYR0FSQVJHMlFOU0Y2VzIzU1hLVkFES0xLVkNNVEwiXSwidHlwZSI6ImFjY291bnQiLCJ2ZXJzaW9uIjoyfX0.TmKNVerU7MS5c-KZy2eWWdXHJVFPQihl1kBzk-4YZDENkOFGBimY2ZOHK2Nh0qrnn5xZNZ37vlYX85MvzvglCg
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: ReferencesResolved
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the creds are in Secret app-creds
    observedGeneration: 1
    reason: Signed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no system connection serves this operator, so nothing is sent to servers; list one in the NatsOperator's spec.systemConnections
    observedGeneration: 1
    reason: NoSystemConnection
    status: 'False'
    type: Distributed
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: ReferencesResolved
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the creds are in Secret auth-controller-creds
    observedGeneration: 1
    reason: Signed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no system connection serves this operator, so nothing is sent to servers; list one in the NatsOperator's spec.systemConnections
    observedGeneration: 1
    reason: NoSystemConnection
    status: 'False'
    type: Distributed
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: ReferencesResolved
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the creds are in Secret cluster-controller-creds
    observedGeneration: 1
    reason: Signed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no system connection serves this operator, so nothing is sent to servers; list one in the NatsOperator's spec.systemConnections
    observedGeneration: 1
    reason: NoSystemConnection
    status: 'False'
    type: Distributed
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: ReferencesResolved
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the creds are in Secret jetstream-controller-creds
    observedGeneration: 1
    reason: Signed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no system connection serves this operator, so nothing is sent to servers; list one in the NatsOperator's spec.systemConnections
    observedGeneration: 1
    reason: NoSystemConnection
    status: 'False'
    type: Distributed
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: ReferencesResolved
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the creds are in Secret leafnode-creds
    observedGeneration: 1
    reason: Signed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no system connection serves this operator, so nothing is sent to servers; list one in the NatsOperator's spec.systemConnections
    observedGeneration: 1
    reason: NoSystemConnection
    status: 'False'
    type: Distributed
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: ReferencesResolved
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the JWT is in status
    observedGeneration: 1
    reason: Signed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no system connection serves this operator, so nothing is sent to servers; list one in the NatsOperator's spec.systemConnections
    observedGeneration: 1
    reason: NoSystemConnection
    status: 'False'
    type: Distributed
  jwt: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiJUNklDTzVGR0JORlo0NFE3RkM1NUkyRkVXTUtXU1VaVTZWQUlPRDNKSlpEUEI0TkQ2TVFBIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJBRDdDUEJMWkQ3RVFRTFlaQ0M2VFJaWEFaN1dYNk41M1pFQk9ONVpNQzVIV0VBT0UzQVJOUVdRRSIsIm5hbWUiOiJvd24ta2V5Iiwic3ViIjoiVUE1NENPRUdYM0ZZMlNMR1JJVUhORFoySVpIR002R0xQSUQ2NFNGVDNDUVBFSDNaVzI2Q082RVUiLCJuYXRzIjp7ImRhdGEiOi0xLCJpc3N1ZXJfYWNjb3VudCI6IkFBTFg1TExPSVdDSzVMRVdKTkpMSENFU1JQVko0RDJDUEYyWFRGTUFNMkJNVFNMQk8yT0VXNEdKIiwicGF5bG9hZCI6LTEsInB1YiI6e30sInN1YiI6e30sInN1YnMiOi0xLCJ0eXBlIjoidXNlciIsInZlcnNpb24iOjJ9fQ.DjTKudCoWLL-T84G1Po0cKZaFvFFJCsI2FqltnNkB28O9qbvL4VukFQ1kr9ny-x2PNMhIfN_zYMUo564r4uoCQ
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: ReferencesResolved
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the creds are in Secret readonly-creds
    observedGeneration: 1
    reason: Signed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no system connection serves this operator, so nothing is sent to servers; list one in the NatsOperator's spec.systemConnections
    observedGeneration: 1
    reason: NoSystemConnection
    status: 'False'
    type: Distributed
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: ReferencesResolved
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the creds are in Secret rotated-creds
    observedGeneration: 1
    reason: Signed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no system connection serves this operator, so nothing is sent to servers; list one in the NatsOperator's spec.systemConnections
    observedGeneration: 1
    reason: NoSystemConnection
    status: 'False'
    type: Distributed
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: ReferencesResolved
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the creds are in Secret guest-creds
    observedGeneration: 1
    reason: Signed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no system connection serves this operator, so nothing is sent to servers; list one in the NatsOperator's spec.systemConnections
    observedGeneration: 1
    reason: NoSystemConnection
    status: 'False'
    type: Distributed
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
  user.creds: LS0tLS1CRUdJTiBOQVRTIFVTRVIgSldULS0tLS0KZXlKMGVYQWlPaUpLVjFRaUxDSmhiR2NpT2lKbFpESTFOVEU1TFc1clpYa2lmUS5leUpxZEdraU9pSktWVkJRUlVwRlNGWlhURlpCVmtKSVdraEtWVmxGV0ZrelJEWldRMVEwUjAxTlJVWXpOa2MxTTBGSVZGcFNWMWhEVDBaQklpd2lhV0YwSWpveE56WTNNakkxTmpBd0xDSnBjM01pT2lKQlFsUkZOMDlMVDBwTlJqTTJNa1ZTU2xSVlEwUlJNbE5SUTFsSFQwOHlWVmRCUmsxTE1rcFNTbHBLTWs5WU0xQldWVWRPVFZNelFTSXNJbTVoYldVaU9pSmhjSEFpTENKemRXSWlPaUpWUTBWWE4wVXlSVkJCUzFaSFRGTk5VbFpXVWxVMU5rcFhUbGcwU1VnMk5VNHlWa2hFVkVaRVMwdzFObEkzVTB3eVRrNUdTa3cyVFNJc0ltNWhkSE1pT25zaVpHRjBZU0k2TFRFc0ltbHpjM1ZsY2w5aFkyTnZkVzUwSWpvaVFVRkhUVEpOVGxoRlMxZEtUVUpHV2s5WFFraFRTRlZTU0VneVdGWlNTVFpLUlRSU1NVWlRSVWROTmtVM1RsQklOMVZaVGtaQlFUVWlMQ0p3WVhsc2IyRmtJam90TVN3aWNIVmlJanA3SW1Gc2JHOTNJanBiSW05eVpHVnljeTQtSWwwc0ltUmxibmtpT2xzaWIzSmtaWEp6TG5ObFkzSmxkQ0pkZlN3aWMzVmlJanA3SW1Gc2JHOTNJanBiSWw5SlRrSlBXQzQtSWwxOUxDSnpkV0p6SWpvdE1Td2lkSGx3WlNJNkluVnpaWElpTENKMlpYSnphVzl1SWpveWZYMC41WkRGeDBCNmN0LUdXQ2RHXzNZX0NSbkVqWlAxQzJ3dkFGcmdJNnhEaHhRdlk3cVlkcGNUb0h4djVPNUwxa0xaenJtbjdJdHJ1MG16VlBsRzZhM1ZCQQotLS0tLS1FTkQgTkFUUyBVU0VSIEpXVC0tLS0tLQoKVGhlIHNlZWQgYmVsb3cgaXMgdGhpcyB1c2VyJ3MgcHJpdmF0ZSBrZXkuIEtlZXAgdGhpcyBmaWxlIHNlY3JldC4KCi0tLS0tQkVHSU4gVVNFUiBOS0VZIFNFRUQtLS0tLQpTVUFCSEtFTVdDTFJNVTRJN0lONFM2SUZLVTY0QklYV000Tlg0NklJVURaQUE0RllFMzNOUUJFNEVJCi0tLS0tLUVORCBVU0VSIE5LRVkgU0VFRC0tLS0tLQo=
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
  user.creds: LS0tLS1CRUdJTiBOQVRTIFVTRVIgSldULS0tLS0KZXlKMGVYQWlPaUpLVjFRaUxDSmhiR2NpT2lKbFpESTFOVEU1TFc1clpYa2lmUS5leUpxZEdraU9pSlRXVEl6TXpkVldGZFFVRTFKUzBZM05rUkpSMWxQTkVoVlRVeEtTRVpaVTFOQldqTkhWVEpIUlVaSlZWVklNazVZVFVKQklpd2lhV0YwSWpveE56WTNNakkxTmpBd0xDSnBjM01pT2lKQlFVWTBORTB5UzA1S1JsUkROVXRGUVRjek1rMVZXVUZRUmxoSFFWSkJVa2N5VVU1VFJqWlhNak5UV0V0V1FVUkxURXRXUTAxVVRDSXNJbTVoYldVaU9pSmhkWFJvTFdOdmJuUnliMnhzWlhJaUxDSnpkV0lpT2lKVlF6Uk5VVFJKU0RWTVJEZExVVU5JVlVsQldVdzNSbFEwV2tWQk4wVlZXVFZWVlVkTU4wMUdWMVZMVVVOV1dsUldSRUV6VjAxUlVTSXNJbTVoZEhNaU9uc2laR0YwWVNJNkxURXNJbWx6YzNWbGNsOWhZMk52ZFc1MElqb2lRVVJLUVRSS1NESmFObGxQVkZaSFMwZElObHBIUWtzeVRqUlBWRmcyUWs1WlMxWTBURnBCVlZjeU5VczBOa0ZPV2pkV00xbzNXVTBpTENKd1lYbHNiMkZrSWpvdE1Td2ljSFZpSWpwN0ltRnNiRzkzSWpwYklpUlRXVk11VWtWUkxrTk1RVWxOVXk1VlVFUkJWRVVpTENJa1UxbFRMbEpGVVM1RFRFRkpUVk11UkVWTVJWUkZJaXdpSkZOWlV5NVNSVkV1UVVORFQxVk9WQzRxTGtOTVFVbE5VeTVNVDA5TFZWQWlMQ0lrVTFsVExsSkZVUzVUUlZKV1JWSXVVRWxPUnk1VFZFRlVVMW9pTENJa1UxbFRMbEpGVVM1VFJWSldSVkl1VUVsT1J5NURUMDVPV2lJc0lpUlRXVk11VWtWUkxsTkZVbFpGVWk0cUxrdEpRMHNpTENJa1UxbFRMbEpGVVM1VFJWSldSVkl1VUVsT1J5NVdRVkphSWwxOUxDSnpkV0lpT25zaVlXeHNiM2NpT2xzaVgwbE9RazlZTG1GMWRHZ3RZMjl1ZEhKdmJHeGxjaTQtSWwxOUxDSnpkV0p6SWpvdE1Td2lkSGx3WlNJNkluVnpaWElpTENKMlpYSnphVzl1SWpveWZYMC5JWU5WbXZtSzVSTTBQN21CYnVBU3BqTjIyYmpJa1RXSVVobUt1bVpJbS1xTU9fUXltMk8yODYycDVWYTJFWGJPUzZxVXVZUk5LNW96aE1uUEZ4V0pBdwotLS0tLS1FTkQgTkFUUyBVU0VSIEpXVC0tLS0tLQoKVGhlIHNlZWQgYmVsb3cgaXMgdGhpcyB1c2VyJ3MgcHJpdmF0ZSBrZXkuIEtlZXAgdGhpcyBmaWxlIHNlY3JldC4KCi0tLS0tQkVHSU4gVVNFUiBOS0VZIFNFRUQtLS0tLQpTVUFOWU9XQzMyWUxOTUVSSzVRSTVVUkpOV1pRUEJPM0tJUUdVRFFMVTRENlRQUkhFQ1BLSE1XRlRZCi0tLS0tLUVORCBVU0VSIE5LRVkgU0VFRC0tLS0tLQo=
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
  seed: U0FBQ1BXSklDS0tZRVNaR0FPMzJZN0VDTlFTR05HUURQNEhIUktIRkZTUVNQUEVISEtMUTJBRUdFTQ==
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
  seed: U0FBTUJYTU80NlNFWVFEUUxDWVlONVVOWVNSWjVYVUcyUVlUWlFSSVBWWUtRV1o3WjVHMkdJVDY1QQ==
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
  user.creds: LS0tLS1CRUdJTiBOQVRTIFVTRVIgSldULS0tLS0KZXlKMGVYQWlPaUpLVjFRaUxDSmhiR2NpT2lKbFpESTFOVEU1TFc1clpYa2lmUS5leUpxZEdraU9pSlVWbEJNUWpkQlIwWk5VVnBaU2xrMlVrcE1NamN6UmtkSk5rbE9NMGxYVFVSWlNsZEtUVlZYVUVSSU4wOUhUVkZLTmxSQklpd2lhV0YwSWpveE56WTNNakkxTmpBd0xDSnBjM01pT2lKQlFVWTBORTB5UzA1S1JsUkROVXRGUVRjek1rMVZXVUZRUmxoSFFWSkJVa2N5VVU1VFJqWlhNak5UV0V0V1FVUkxURXRXUTAxVVRDSXNJbTVoYldVaU9pSmpiSFZ6ZEdWeUxXTnZiblJ5YjJ4c1pYSWlMQ0p6ZFdJaU9pSlZRbGMzVFRNMlNWcFpWMWxHV0VST1FrOUlWRkJHTlU5TlZrdFhRalJFVUZreU5ESTFUMVJLVmpWQ1YxaE9Ra28zVjBWSE0wTXpSQ0lzSW01aGRITWlPbnNpWkdGMFlTSTZMVEVzSW1semMzVmxjbDloWTJOdmRXNTBJam9pUVVSS1FUUktTREphTmxsUFZGWkhTMGRJTmxwSFFrc3lUalJQVkZnMlFrNVpTMVkwVEZwQlZWY3lOVXMwTmtGT1dqZFdNMW8zV1UwaUxDSndZWGxzYjJGa0lqb3RNU3dpY0hWaUlqcDdJbUZzYkc5M0lqcGJJaVJUV1ZNdVVrVlJMbE5GVWxaRlVpNVFTVTVITGxOVVFWUlRXaUlzSWlSVFdWTXVVa1ZSTGxORlVsWkZVaTVRU1U1SExrcFRXaUlzSWlSVFdWTXVVa1ZSTGxORlVsWkZVaTVRU1U1SExrZEJWRVZYUVZsYUlpd2lKRk5aVXk1U1JWRXVVMFZTVmtWU0xsQkpUa2N1VEVWQlJsb2lMQ0lrVTFsVExsSkZVUzVUUlZKV1JWSXVLaTVXUVZKYUlpd2lKRk5aVXk1U1JWRXVVMFZTVmtWU0xpb3VVa1ZNVDBGRUlpd2lKRXBUTGtGUVNTNVRSVkpXUlZJdVJWWkJRMVZCVkVVaUxDSWtTbE11UVZCSkxsTkZVbFpGVWk1U1JVMVBWa1VpTENJa1NsTXVRVkJKTGsxRlZFRXVURVZCUkVWU0xsTlVSVkJFVDFkT0lsMTlMQ0p6ZFdJaU9uc2lZV3hzYjNjaU9sc2lYMGxPUWs5WUxtTnNkWE4wWlhJdFkyOXVkSEp2Ykd4bGNpNC1JbDE5TENKemRXSnpJam90TVN3aWRIbHdaU0k2SW5WelpYSWlMQ0oyWlhKemFXOXVJam95ZlgwLjVDU2l2WWNaWGxZck8zQ1kyVkI2b1ZmdUxuamF0VmJrUDR3YWZNaS0xOTYtaTF0RVNWTjEwcTJ5MGJrRVp2Vi0zMUJHdkU2bnBKWmVidUhUNFJuMkJRCi0tLS0tLUVORCBOQVRTIFVTRVIgSldULS0tLS0tCgpUaGUgc2VlZCBiZWxvdyBpcyB0aGlzIHVzZXIncyBwcml2YXRlIGtleS4gS2VlcCB0aGlzIGZpbGUgc2VjcmV0LgoKLS0tLS1CRUdJTiBVU0VSIE5LRVkgU0VFRC0tLS0tClNVQUNVNkVCVjc0TldZUkZXRk9PV040RzdHNFNGSjZTUDJBUDdVTDZYTEFCQUlHNFdWRktRWVJOWEUKLS0tLS0tRU5EIFVTRVIgTktFWSBTRUVELS0tLS0tCg==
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
  user.creds: LS0tLS1CRUdJTiBOQVRTIFVTRVIgSldULS0tLS0KZXlKMGVYQWlPaUpLVjFRaUxDSmhiR2NpT2lKbFpESTFOVEU1TFc1clpYa2lmUS5leUpxZEdraU9pSTBNMHBQVGpjM1NqTkxWRXRhVFVKS1RFb3pVMU0wVlVOYVZGQTFVVFJOVVROVU5FRkJSMVpXUWxwT1FrZEdWVGRTTkZkUklpd2lhV0YwSWpveE56WTNNakkxTmpBd0xDSnBjM01pT2lKQlFVWTBORTB5UzA1S1JsUkROVXRGUVRjek1rMVZXVUZRUmxoSFFWSkJVa2N5VVU1VFJqWlhNak5UV0V0V1FVUkxURXRXUTAxVVRDSXNJbTVoYldVaU9pSnFaWFJ6ZEhKbFlXMHRZMjl1ZEhKdmJHeGxjaUlzSW5OMVlpSTZJbFZDVjBrMlVGTmFUMGMyVWxjMlJGZFVWMGhJV0U1SFMxazJOakpQTWtSV1NVaEJSVlEwUjFsUlRVbExSRmhWU0V4U1VGVlNOVEpWSWl3aWJtRjBjeUk2ZXlKa1lYUmhJam90TVN3aWFYTnpkV1Z5WDJGalkyOTFiblFpT2lKQlJFcEJORXBJTWxvMldVOVVWa2RMUjBnMldrZENTekpPTkU5VVdEWkNUbGxMVmpSTVdrRlZWekkxU3pRMlFVNWFOMVl6V2pkWlRTSXNJbkJoZVd4dllXUWlPaTB4TENKd2RXSWlPbnNpWVd4c2IzY2lPbHNpSkZOWlV5NVNSVkV1VTBWU1ZrVlNMbEJKVGtjdVUxUkJWRk5hSWl3aUpGTlpVeTVTUlZFdVUwVlNWa1ZTTGxCSlRrY3VTbE5hSWl3aUpGTlpVeTVTUlZFdVUwVlNWa1ZTTGlvdVNsTmFJaXdpSkVwVExrRlFTUzVCUTBOUFZVNVVMbE5VVWtWQlRTNU5UMVpGTGlvdUtpSXNJaVJLVXk1QlVFa3VRVU5EVDFWT1ZDNVRWRkpGUVUwdVEwRk9RMFZNWDAxUFZrVXVLaTRxSWl3aVlXTmpMaW91SkVwVExrRlFTUzVUVkZKRlFVMHVURVZCUkVWU0xsTlVSVkJFVDFkT0xpb2lMQ0poWTJNdUtpNGtTbE11UVZCSkxrTlBUbE5WVFVWU0xreEZRVVJGVWk1VFZFVlFSRTlYVGk0cUxpb2lYWDBzSW5OMVlpSTZleUpoYkd4dmR5STZXeUpmU1U1Q1QxZ3VhbVYwYzNSeVpXRnRMV052Ym5SeWIyeHNaWEl1UGlKZGZTd2ljM1ZpY3lJNkxURXNJblI1Y0dVaU9pSjFjMlZ5SWl3aWRtVnljMmx2YmlJNk1uMTkuZFZLeElPZmJPN1drTzVjcFgwOHdlRHBNZ3B5TW1rT3JCRFREMHVSeWIzV1hoRUpJSEhOcHVnRDhzRWJGRVd4aGRORDBJaklYSmN3SEh3YlJ5WkREREEKLS0tLS0tRU5EIE5BVFMgVVNFUiBKV1QtLS0tLS0KClRoZSBzZWVkIGJlbG93IGlzIHRoaXMgdXNlcidzIHByaXZhdGUga2V5LiBLZWVwIHRoaXMgZmlsZSBzZWNyZXQuCgotLS0tLUJFR0lOIFVTRVIgTktFWSBTRUVELS0tLS0KU1VBSUNCRUlCR1MzQ0pJWlhaNTNTVTRMVEZaVUo2V1hPTEJSSVlCSEFUVkM2UVpZRzQ2VkRHRklLSQotLS0tLS1FTkQgVVNFUiBOS0VZIFNFRUQtLS0tLS0K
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
  user.creds: LS0tLS1CRUdJTiBOQVRTIFVTRVIgSldULS0tLS0KZXlKMGVYQWlPaUpLVjFRaUxDSmhiR2NpT2lKbFpESTFOVEU1TFc1clpYa2lmUS5leUpxZEdraU9pSXlURlpIV0RKR05UVXpTMUZGUmxreVRGRkpSMFpUVDFKQ1RraFVOMWd6VFVGUVYwSTFOakpaUVRNMFVrVldXREpJUkU1Qklpd2lhV0YwSWpveE56WTNNakkxTmpBd0xDSnBjM01pT2lKQlFsUkZOMDlMVDBwTlJqTTJNa1ZTU2xSVlEwUlJNbE5SUTFsSFQwOHlWVmRCUmsxTE1rcFNTbHBLTWs5WU0xQldWVWRPVFZNelFTSXNJbTVoYldVaU9pSnNaV0ZtYm05a1pTSXNJbk4xWWlJNklsVkRTa2hNVjA1UVZscFlUazlVUlUxQlZVSkRUVTFLV0ZSSVRVUXlRVXRhVUZsYVVqTlFNMEZYVFVWRFVGSlZOa1kwTmtwRVFWRlVJaXdpYm1GMGN5STZleUpoYkd4dmQyVmtYMk52Ym01bFkzUnBiMjVmZEhsd1pYTWlPbHNpVEVWQlJrNVBSRVVpWFN3aVpHRjBZU0k2TFRFc0ltbHpjM1ZsY2w5aFkyTnZkVzUwSWpvaVFVRkhUVEpOVGxoRlMxZEtUVUpHV2s5WFFraFRTRlZTU0VneVdGWlNTVFpLUlRSU1NVWlRSVWROTmtVM1RsQklOMVZaVGtaQlFUVWlMQ0p3WVhsc2IyRmtJam90TVN3aWNIVmlJanA3ZlN3aWMzVmlJanA3ZlN3aWMzVmljeUk2TFRFc0luUjVjR1VpT2lKMWMyVnlJaXdpZG1WeWMybHZiaUk2TW4xOS5JdFNGUWhiRUFBb3p1aWt6MlV3eHNrQ3ZNZU9EeWNMSE9TRXUxR1RzSzdoZjFMdlVETUNxYkJVdDd3ZlZGWHFPSHZCYnhNMWlxVVhKSUlqUkFaUzREQQotLS0tLS1FTkQgTkFUUyBVU0VSIEpXVC0tLS0tLQoKVGhlIHNlZWQgYmVsb3cgaXMgdGhpcyB1c2VyJ3MgcHJpdmF0ZSBrZXkuIEtlZXAgdGhpcyBmaWxlIHNlY3JldC4KCi0tLS0tQkVHSU4gVVNFUiBOS0VZIFNFRUQtLS0tLQpTVUFKSUwzWE1CQ1dXMzU1RVlYVEJYRDRSQzRRN1ZQM09VTUQ0RlAyUFQ2VEtSVFJDR1NNVVdVQklJCi0tLS0tLUVORCBVU0VSIE5LRVkgU0VFRC0tLS0tLQo=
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
  account.jwt: ZXlKMGVYQWlPaUpLVjFRaUxDSmhiR2NpT2lKbFpESTFOVEU1TFc1clpYa2lmUS5leUpxZEdraU9pSk5RMDVMVUZKUFdrbEhNazgwUTA5Qk1rNVJUVk5PUXpSVVFWWlpVRUl5UnpVMlJ6SlNOazFHVWpSTk5rNUdORlZDUkV4Qklpd2lhV0YwSWpveE56WTNNakkxTmpZd0xDSmxlSEFpT2pFM05qY3pPVGcwTmpBc0ltbHpjeUk2SWs5Q00waE1ORU5HVGxaTFVrTkRUMVZUVlZJelNqTktWMGhZVmxOUVdreEdUMHhITlV0R1RraFVXRUZCUlVaVVNGZFRSVlpPU0RNMElpd2libUZ0WlNJNkluTm9iM0FpTENKemRXSWlPaUpCUVVkTk1rMU9XRVZMVjBwTlFrWmFUMWRDU0ZOSVZWSklTREpZVmxKSk5rcEZORkpKUmxORlIwMDJSVGRPVUVnM1ZWbE9Sa0ZCTlNJc0ltNWhkSE1pT25zaVpHVm1ZWFZzZEY5d1pYSnRhWE56YVc5dWN5STZleUp3ZFdJaU9udDlMQ0p6ZFdJaU9udDlmU3dpWlhod2IzSjBjeUk2VzNzaWJtRnRaU0k2SW1KaGJHRnVZMlVpTENKeVpYTndiMjV6WlY5MGVYQmxJam9pVTJsdVoyeGxkRzl1SWl3aWMzVmlhbVZqZENJNkltSmhiR0Z1WTJVdUtpSXNJblJ2YTJWdVgzSmxjU0k2ZEhKMVpTd2lkSGx3WlNJNkluTmxjblpwWTJVaWZTeDdJbTVoYldVaU9pSmxiblJ5YVdWeklpd2ljM1ZpYW1WamRDSTZJbVZ1ZEhKcFpYTXVQaUlzSW5SNWNHVWlPaUp6ZEhKbFlXMGlmVjBzSW14cGJXbDBjeUk2ZXlKamIyNXVJam8xTUN3aVkyOXVjM1Z0WlhJaU9pMHhMQ0prWVhSaElqb3RNU3dpWkdsemExOXpkRzl5WVdkbElqb3hNRGN6TnpReE9ESTBNQ3dpWlhod2IzSjBjeUk2TFRFc0ltbHRjRzl5ZEhNaU9pMHhMQ0pzWldGbUlqb3RNU3dpYldWdFgzTjBiM0poWjJVaU9qSTJPRFF6TlRRMU5pd2ljR0Y1Ykc5aFpDSTZNall5TVRRMExDSnpkSEpsWVcxeklqb3RNU3dpYzNWaWN5STZMVEVzSW5kcGJHUmpZWEprY3lJNmRISjFaWDBzSW5KbGRtOWpZWFJwYjI1eklqcDdJbFZCU0RZMlJqUXpRVFJRUWsxQlVGQkNUbEpRV2t0WFJWTkhURWRPUXpSUE5FRmFTVVUzUWtkUVYxSlpSa2RYVlVwVVZrVlhWMDVRSWpveE56WTNNakkxTmpZd2ZTd2ljMmxuYm1sdVoxOXJaWGx6SWpwYklrRkNWRVUzVDB0UFNrMUdNell5UlZKS1ZGVkRSRkV5VTFGRFdVZFBUekpWVjBGR1RVc3lTbEpLV2tveVQxZ3pVRlpWUjA1TlV6TkJJbDBzSW5SNWNHVWlPaUpoWTJOdmRXNTBJaXdpZG1WeWMybHZiaUk2TW4xOS5vREYxVTVlTFhuUGQ1LW1sX2hUME5Mb04ybmZ2YmJLYUs0NU1rZWJ5a1lDdG9TSVhTNjBNMnBlNjFpa2J5MVVPenRKY2dUS21WXy1ROF85V0dzUEpBQQ==
  notes: eJydjtsKgkAURf/lPCvUCBXzZlcYsSnLrvhg06kkHWUuQYT/3hT0Az0u2Ky1X2BMCbTbJ4NOx4NCa4tKAz0eIRyuJ30ecRZPgx6ZJGydjsZLslqO9jPOSboNp3FEWMIOjPBdsNiks3m8CkLIMg8UivqBCs9AjbLoQaMcyx9VWJ2+HWnL0gNdXCUqoC9o7KksRIRPoP8fcEIUCo3TJHj5aGVeoTPqW934uRC1lcb/RAt59btuf/8GNbq/bdu+AUnoVx0=
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-account: '{"operator":"main","account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","holder":{"kind":"NatsAccount","namespace":"apps","name":"shop"},"uid":"72328f4a-a9ca-53d9-9da6-f09d0bcecbc4"}'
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
  account.jwt: ZXlKMGVYQWlPaUpLVjFRaUxDSmhiR2NpT2lKbFpESTFOVEU1TFc1clpYa2lmUS5leUpxZEdraU9pSkNOelpJVFVOQlZsVmFSRnBXU0UxUlZrUlZSMUpCVnpKQ1IwSlZTRXRQVlZNM1JsVktXVE5DVFVsV1JrVkRNMUZQVUVwUklpd2lhV0YwSWpveE56WTNNakkxTmpBeExDSmxlSEFpT2pFM05qY3pPVGcwTURBc0ltbHpjeUk2SWs5Q00waE1ORU5HVGxaTFVrTkRUMVZUVlZJelNqTktWMGhZVmxOUVdreEdUMHhITlV0R1RraFVXRUZCUlVaVVNGZFRSVlpPU0RNMElpd2libUZ0WlNJNkluSmxjRzl5ZEhNaUxDSnpkV0lpT2lKQlFVeFlOVXhNVDBsWFEwczFURVZYU2s1S1RFaERSVk5TVUZaS05FUXlRMUJHTWxoVVJrMUJUVEpDVFZSVFRFSlBNazlGVnpSSFNpSXNJbTVoZEhNaU9uc2laR1ZtWVhWc2RGOXdaWEp0YVhOemFXOXVjeUk2ZXlKd2RXSWlPbnQ5TENKemRXSWlPbnQ5ZlN3aWFXMXdiM0owY3lJNlczc2lZV05qYjNWdWRDSTZJa0ZCUjAweVRVNVlSVXRYU2sxQ1JscFBWMEpJVTBoVlVraElNbGhXVWtrMlNrVTBVa2xHVTBWSFRUWkZOMDVRU0RkVldVNUdRVUUxSWl3aWJtRnRaU0k2SW1KaGJHRnVZMlVpTENKemRXSnFaV04wSWpvaVltRnNZVzVqWlM0cUlpd2lkRzlyWlc0aU9pSmxlVW93WlZoQmFVOXBTa3RXTVZGcFRFTkthR0pIWTJsUGFVcHNXa1JKTVU1VVJUVk1WelZ5V2xocmFXWlJMbVY1U25Ga1IydHBUMmxLUjAweFFrbFdhMmhLVTJ0c1NsSkdSbFJSTUU1UlRsUldWMU5HY0dGU1JWcEtUV3RrVGxaVlNreFZlbFpDVVZWd1JGTlZjM2xXTUd4SVVWVTFUVkpyYnpCV2EyaENTV2wzYVdGWFJqQkphbTk0VG5wWk0wMXFTVEZPYWtGM1RFTktjR016VFdsUGFVcENVV3hTUms0d09VeFVNSEJPVW1wTk1rMXJWbE5UYkZKV1VUQlNVazFzVGxKUk1XeElWREE0ZVZaV1pFSlNhekZNVFd0d1UxTnNjRXROYXpsWlRURkNWMVpWWkU5VVZrMTZVVk5KYzBsdE5XaGlWMVZwVDJsS2FWbFhlR2hpYlU1c1NXbDNhV016Vm1sSmFtOXBVVlZHVFZkRVZrMVVSVGxLVmpCT1RFNVZlRVpXTUhCUFUydDRTVkV3VmxSVmJFSlhVMnBTUlUxclRsRlNha3BaVmtWYVRsRlZNSGxSYXpGVlZUQjRRMVI2U2xCU1ZtTXdVakJ2YVV4RFNuVlpXRko2U1dwd04wbHRiSHBqTTFac1kydzVhRmt5VG5aa1Z6VXdTV3B2YVZGVlJraFVWRXBPVkd4b1JsTXhaRXRVVlVwSFYyczVXRkZyYUZSVFJsWlRVMFZuZVZkR1dsTlRWRnBMVWxSU1UxTlZXbFJTVldST1RtdFZNMVJzUWtsT01WWmFWR3RhUWxGVVZXbE1RMHB5WVZjMWEwbHFiMmxqTWxaNVpHMXNhbHBUU1hOSmJrNHhXVzF3YkZrelVXbFBhVXBwV1ZkNGFHSnRUbXhNYVc5cFRFTktNR1ZZUW14SmFtOXBXVmRPTUdGWVdtaGtSMngyWW1sSmMwbHVXbXhqYms1d1lqSTBhVTlxU2psbVVTNVRVRmhZYVdaWFIyOTFUSFp2WXpOaFptWlBOalJvUnpOUmQwdFJkR0ZvZVVaUWQxSkpTVnBKY1U5T2NXUllZVGxpZW0xNk5FeDJOVlJmVFRSMVNGQTNibE14U1VGa1NrcENMWEpzT0dWM2JUTmhlRWxCZHlJc0luUjVjR1VpT2lKelpYSjJhV05sSW4wc2V5SmhZMk52ZFc1MElqb2lRVUZIVFRKTlRsaEZTMWRLVFVKR1drOVhRa2hUU0ZWU1NFZ3lXRlpTU1RaS1JUUlNTVVpUUlVkTk5rVTNUbEJJTjFWWlRrWkJRVFVpTENKc2IyTmhiRjl6ZFdKcVpXTjBJam9pYzJodmNDNWxiblJ5YVdWekxqNGlMQ0p1WVcxbElqb2laVzUwY21sbGN5SXNJbk4xWW1wbFkzUWlPaUpsYm5SeWFXVnpMajRpTENKMGVYQmxJam9pYzNSeVpXRnRJbjFkTENKc2FXMXBkSE1pT25zaVkyOXViaUk2TFRFc0ltUmhkR0VpT2kweExDSmxlSEJ2Y25Seklqb3RNU3dpYVcxd2IzSjBjeUk2TFRFc0lteGxZV1lpT2kweExDSndZWGxzYjJGa0lqb3RNU3dpYzNWaWN5STZMVEVzSW5kcGJHUmpZWEprY3lJNmRISjFaWDBzSW5OcFoyNXBibWRmYTJWNWN5STZXeUpCUkRkRFVFSk1Xa1EzUlZGUlRGbGFRME0yVkZKYVdFRmFOMWRZTms0MU0xcEZRazlPTlZwTlF6VklWMFZCVDBVelFWSk9VVmRSUlNKZExDSjBlWEJsSWpvaVlXTmpiM1Z1ZENJc0luWmxjbk5wYjI0aU9qSjlmUS53SjREdEUzZmN6ZFlzSGJJWmlTTGhFMG5ueTRQa1pXd3VzV1JYV2huNWIyNDZPdnFscEpPWHMzcDNrU2VyWkJEakZEc2U5Q0RCOFVKdlQ3NGdueGVEQQ==
  notes: eJwdjc0KgkAURt/lrg2sMGN2/gwEmaUE1kSLsmuI4yR3xkDEd29s+X0czhnBGAls6a+2rutArXWPpIHd7g4Qlp8vEr6AVQ+p0YGO7KGAGertarF9/mHVS+mArt8KCdgIXf+UdbnHARgEsR+dwkTEPs+y5CqiaHPOxSUQfnHZpN5a8PCYeuIQebuCB0e+DvI0KzIOVoglobGaHKtZqx4tWiNh9yGjFw0O2lLNPzPHa/WGaZp+UOxErg==
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-account: '{"operator":"main","account":"AALX5LLOIWCK5LEWJNJLHCESRPVJ4D2CPF2XTFMAM2BMTSLBO2OEW4GJ","holder":{"kind":"NatsAccount","namespace":"apps","name":"reports"},"uid":"5ed36b21-46c5-526d-b6db-e2c3a7338d72"}'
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
  account.jwt: ZXlKMGVYQWlPaUpLVjFRaUxDSmhiR2NpT2lKbFpESTFOVEU1TFc1clpYa2lmUS5leUpxZEdraU9pSktOVEkxUmswelVsY3pSMGxDUWxOU1Uwa3lTa1JXVVRaWFYxbElWRVZGUVV3MFNrWlhVVEpHVWpKUU5rZFVUa3REU2xwUklpd2lhV0YwSWpveE56WTNNakkxTmpBd0xDSnBjM01pT2lKUFFqTklURFJEUms1V1MxSkRRMDlWVTFWU00wb3pTbGRJV0ZaVFVGcE1SazlNUnpWTFJrNUlWRmhCUVVWR1ZFaFhVMFZXVGtnek5DSXNJbTVoYldVaU9pSnplWE4wWlcwaUxDSnpkV0lpT2lKQlJFcEJORXBJTWxvMldVOVVWa2RMUjBnMldrZENTekpPTkU5VVdEWkNUbGxMVmpSTVdrRlZWekkxU3pRMlFVNWFOMVl6V2pkWlRTSXNJbTVoZEhNaU9uc2laR1ZtWVhWc2RGOXdaWEp0YVhOemFXOXVjeUk2ZXlKd2RXSWlPbnQ5TENKemRXSWlPbnQ5ZlN3aWJHbHRhWFJ6SWpwN0ltTnZibTRpT2kweExDSmtZWFJoSWpvdE1Td2laWGh3YjNKMGN5STZMVEVzSW1sdGNHOXlkSE1pT2kweExDSnNaV0ZtSWpvdE1Td2ljR0Y1Ykc5aFpDSTZMVEVzSW5OMVluTWlPaTB4TENKM2FXeGtZMkZ5WkhNaU9uUnlkV1Y5TENKemFXZHVhVzVuWDJ0bGVYTWlPbHNpUVVGR05EUk5Na3RPU2taVVF6VkxSVUUzTXpKTlZWbEJVRVpZUjBGU1FWSkhNbEZPVTBZMlZ6SXpVMWhMVmtGRVMweExWa05OVkV3aVhTd2lkSGx3WlNJNkltRmpZMjkxYm5RaUxDSjJaWEp6YVc5dUlqb3lmWDAuVG1LTlZlclU3TVM1Yy1LWnkyZVdXZFhISlZGUFFpaGwxa0J6ay00WVpERU5rT0ZHQmltWTJaT0hLMk5oMHFybm41eFpOWjM3dmxZWDg1TXZ6dmdsQ2c=
  notes: eJwljt0KgkAQRt9lrhXKrGDvlsqgzSizMqIL3UaR1lX2J5Dw3dvqapjh+86ZNxgjgIw8qLW2qDSQ290Dhbx9ocIHkDIXGj3olDtIIEZZtzXYFL+wtEJ4oOtKogLyhs4WouYMeyBAaRSGccB2myhdTNmKzidBfLrSfZStaUKTdXDYHaPZJZgcM3amS7Zl50WcbsEBkSs0DpNg+cXKvEFH1L022Pj/kXPeWmn8r7yWlT92vedPrNE9PgzDB3uPSNI=
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-account: '{"operator":"main","account":"ADJA4JH2Z6YOTVGKGH6ZGBK2N4OTX6BNYKV4LZAUW25K46ANZ7V3Z7YM","holder":{"kind":"NatsSystemAccount","namespace":"apps","name":"system"},"uid":"fef50ae6-ba95-5a73-8740-43de2d03a285"}'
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
  account.jwt: ZXlKMGVYQWlPaUpLVjFRaUxDSmhiR2NpT2lKbFpESTFOVEU1TFc1clpYa2lmUS5leUpxZEdraU9pSklTVkl6VFVkTlNsZFBXbEpSTmxKTk5GSlZTVTlEVUZKWFdFeFFORFpMVDA5S1dsTkJTMGRGTmpkRlFVOVdNMUJSUmtWQklpd2lhV0YwSWpveE56WTNNakkxTmpBd0xDSmxlSEFpT2pFM05qY3pPVGcwTURBc0ltbHpjeUk2SWs5Q00waE1ORU5HVGxaTFVrTkRUMVZUVlZJelNqTktWMGhZVmxOUVdreEdUMHhITlV0R1RraFVXRUZCUlVaVVNGZFRSVlpPU0RNMElpd2libUZ0WlNJNkltTnNiM05sWkNJc0luTjFZaUk2SWtGRVYwUkpTVUZYU0U1WFdVSlBOMWRCUkVwWFIwdFVWVFpQVmpKUE1saERRVmMyUmpkR1ZUTlNORE5LTWtFMlEwSkhTMUZPU2xWUElpd2libUYwY3lJNmV5SmtaV1poZFd4MFgzQmxjbTFwYzNOcGIyNXpJanA3SW5CMVlpSTZlMzBzSW5OMVlpSTZlMzE5TENKc2FXMXBkSE1pT25zaVkyOXViaUk2TFRFc0ltUmhkR0VpT2kweExDSmxlSEJ2Y25Seklqb3RNU3dpYVcxd2IzSjBjeUk2TFRFc0lteGxZV1lpT2kweExDSndZWGxzYjJGa0lqb3RNU3dpYzNWaWN5STZMVEVzSW5kcGJHUmpZWEprY3lJNmRISjFaWDBzSW5OcFoyNXBibWRmYTJWNWN5STZXeUpCUkVoWFNVRklUek5ZTWxOUFVWWlNWa2hEUVZkRldGWmFNMXBKVVRORlZFVkxSalZQV1VKTVNrOUlNbFJRVDFSVE5rdExTVVJTVFNKZExDSjBlWEJsSWpvaVlXTmpiM1Z1ZENJc0luWmxjbk5wYjI0aU9qSjlmUS5UVy1nVGhkXzQ2MHY4dk5uS2ZMZXBVSkNKTmtrVWRYMWJsQlZEUFEyUFdvRlBDSjhKckVxbFhCcG51LWhNN3ZqbnhycnBPby10WFB5QzVEVDUxcWxEZw==
  notes: eJw1jt0KgkAUhN/lXCuU0g97Z2loFpsmakUXup1C0jV21yDCd28VupuBmW/mC0rVQKYLazmZGFBJ2aGQQC5XAwSy9o0Cb0CU6NCAl9Ce/12DTTlmv70BsnpwFFrDqyvrioX4AQKO62eB41M7t440SuPUXzuZl6dn+xxEtpd44WZGT6vdlvpWcqDJcR6GgRvvQQORCVQaE+N9wPKiQU1kdSvxZhaMtR1X5jBb8Yc51Y3nOClR/+37/gcB/0au
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-account: '{"operator":"main","account":"ADWDIIAWHNWYBO7WADJWGKTU6OV2O2XCAW6F7FU3R43J2A6CBGKQNJUO","holder":{"kind":"NatsAccount","namespace":"apps","name":"closed"},"uid":"0c058c18-bfa0-57b0-a511-f039caa16dbb","state":"Deleted","expires":"2026-01-03T00:00:00Z"}'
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
  seed: U09BQUdPRTZBV0MzRkpBM1ZXQVFNNFZCWklNUVdCTzJXS1g0TTNIV1laVVlFNFpMNEVES09TRFFVSQ==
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
  seed: U09BUFgzV1VJQUpOQVhDQVFTWklOSU1OVkVYN1FMVTVRUkRINExYWFJIUFlMNlVYM0ozVkxGQ1o0NA==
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
data:
  user.creds: LS0tLS1CRUdJTiBOQVRTIFVTRVIgSldULS0tLS0KZXlKMGVYQWlPaUpLVjFRaUxDSmhiR2NpT2lKbFpESTFOVEU1TFc1clpYa2lmUS5leUpxZEdraU9pSllXRmRKUWs4eldWVlJRMU5EUmsxVVNWTllTRmxDVWxCTlRVSkNTRXhETkZoWlFrWlFVMDlEVmpaRVRrcFpSMEZSU2pSQklpd2lhV0YwSWpveE56WTNNakkxTmpBd0xDSnBjM01pT2lKQlFsUkZOMDlMVDBwTlJqTTJNa1ZTU2xSVlEwUlJNbE5SUTFsSFQwOHlWVmRCUmsxTE1rcFNTbHBLTWs5WU0xQldWVWRPVFZNelFTSXNJbTVoYldVaU9pSnlaV0ZrYjI1c2VTSXNJbk4xWWlJNklsVkVXazVCV1VWYU1raEpNbFpaTTB0SFVVVlRURFJKTkVJeVZ6ZFNWMGxNVGpOVVRVZFRVMDVHTXpkU1NGaFdSRUZMU1UwMFFrWkZJaXdpYm1GMGN5STZleUprWVhSaElqb3RNU3dpYVhOemRXVnlYMkZqWTI5MWJuUWlPaUpCUVVkTk1rMU9XRVZMVjBwTlFrWmFUMWRDU0ZOSVZWSklTREpZVmxKSk5rcEZORkpKUmxORlIwMDJSVGRPVUVnM1ZWbE9Sa0ZCTlNJc0luQmhlV3h2WVdRaU9pMHhMQ0p3ZFdJaU9uc2lZV3hzYjNjaU9sc2lKRXBUTGtGUVNTNUpUa1pQSWl3aUpFcFRMa0ZRU1M1VFZGSkZRVTB1VGtGTlJWTWlMQ0lrU2xNdVFWQkpMbE5VVWtWQlRTNU1TVk5VSWl3aUpFcFRMa0ZRU1M1VFZGSkZRVTB1U1U1R1R5NHFJaXdpSkVwVExrRlFTUzVEVDA1VFZVMUZVaTVPUVUxRlV5NHFJaXdpSkVwVExrRlFTUzVEVDA1VFZVMUZVaTVNU1ZOVUxpb2lMQ0lrU2xNdVFWQkpMa05QVGxOVlRVVlNMa2xPUms4dUtpNHFJbDE5TENKemRXSWlPbnNpWVd4c2IzY2lPbHNpWDBsT1FrOVlMbkpsWVdSdmJteDVMajRpWFgwc0luTjFZbk1pT2kweExDSjBlWEJsSWpvaWRYTmxjaUlzSW5abGNuTnBiMjRpT2pKOWZRLjJoeGlvczI4NDZ6UmhXMkZBVnNCNTJkaExILUVaYm1HN0ZDUHJtMWtyWlJsVkpTLWg0ZkI4T3E2aFJqUm54aWFxdGFIcFpxTVVRbVQteUpBQ3Nmb0FnCi0tLS0tLUVORCBOQVRTIFVTRVIgSldULS0tLS0tCgpUaGUgc2VlZCBiZWxvdyBpcyB0aGlzIHVzZXIncyBwcml2YXRlIGtleS4gS2VlcCB0aGlzIGZpbGUgc2VjcmV0LgoKLS0tLS1CRUdJTiBVU0VSIE5LRVkgU0VFRC0tLS0tClNVQUFBVDU3VDRGUUZDNUgyNDRTNjROSUxFV1M0Sk5GWldXU0M1WDc2UTNCSUhFNUVDREJZRFVNUjQKLS0tLS0tRU5EIFVTRVIgTktFWSBTRUVELS0tLS0tCg==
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
  identity: U0FBT01QQ0lJUjRER0FSSVFFVFIyTUM1TDVEQjc1TkpTRTZNWFNVU1RXVDJQTEZJQUVFWURKRkpJRQ==
  signing: U0FBTzdYMlhYTE5GQVdTV0lUWUFRVFJWRzdURTZXUVlTUVRPWEJZWFFSSk5SR1hLMlZNWFVYUktBRQ==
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
  user.creds: LS0tLS1CRUdJTiBOQVRTIFVTRVIgSldULS0tLS0KZXlKMGVYQWlPaUpLVjFRaUxDSmhiR2NpT2lKbFpESTFOVEU1TFc1clpYa2lmUS5leUpxZEdraU9pSlJVMEpKVEZWR05UVkxURmxFVlU1VFF6UlVWVnBYVVRjeVJrbzNOazgwTWxoVU1sUkdTMFJTUzBSR05VeElRVFZQVkV4Qklpd2lhV0YwSWpveE56WTNNakkxTmpZd0xDSnBjM01pT2lKQlFsUkZOMDlMVDBwTlJqTTJNa1ZTU2xSVlEwUlJNbE5SUTFsSFQwOHlWVmRCUmsxTE1rcFNTbHBLTWs5WU0xQldWVWRPVFZNelFTSXNJbTVoYldVaU9pSnliM1JoZEdWa0lpd2ljM1ZpSWpvaVZVTkJTa1ZhTWxKRlRFZFZOa2RZV1RkWVRrOVhTVlpVUkRkUFExUk5WME5RUlZaRU5ETk9SRWsxUWt0Sk5WcEhVbE5KUVZBMFRrb2lMQ0p1WVhSeklqcDdJbVJoZEdFaU9pMHhMQ0pwYzNOMVpYSmZZV05qYjNWdWRDSTZJa0ZCUjAweVRVNVlSVXRYU2sxQ1JscFBWMEpJVTBoVlVraElNbGhXVWtrMlNrVTBVa2xHVTBWSFRUWkZOMDVRU0RkVldVNUdRVUUxSWl3aWNHRjViRzloWkNJNkxURXNJbkIxWWlJNmUzMHNJbk4xWWlJNmUzMHNJbk4xWW5NaU9pMHhMQ0owZVhCbElqb2lkWE5sY2lJc0luWmxjbk5wYjI0aU9qSjlmUS4tVTl6VnpJeTNNa2FmSXVWckEzQnhBalktcXhNTUpzdU5HRVJYUUZlaTdQSWpya1A0N1ZwU0JwWHhMWmMtUGtXc3JINTNtUWJydWIxcWhndmhST0VBZwotLS0tLS1FTkQgTkFUUyBVU0VSIEpXVC0tLS0tLQoKVGhlIHNlZWQgYmVsb3cgaXMgdGhpcyB1c2VyJ3MgcHJpdmF0ZSBrZXkuIEtlZXAgdGhpcyBmaWxlIHNlY3JldC4KCi0tLS0tQkVHSU4gVVNFUiBOS0VZIFNFRUQtLS0tLQpTVUFHSVYzRlRWNUE0QlI2UVo0SFVJWFpVSElTQU5LVkgzMjRZSjNIWVBONFZBV1hZR0dHSUhSSTdNCi0tLS0tLUVORCBVU0VSIE5LRVkgU0VFRC0tLS0tLQo=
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
  seed: U0FBS1lJRE9IRExTUVBWRFFOS0VTNTNLNTRBSE5ZVjRORUZXTVhXU05QTU5KSFFVTklVV1YzWTM2VQ==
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
  seed: U0FBUFBBRVlDVklCWUEzTExSSE1WQUhQSTMzVlg1SVY1M0E1SFJUTlBJVzJSTlk0NlZTQVlPQ0VNQQ==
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
kind: Secret
metadata:
  annotations:
    sutler.dev/nats-guest: '{"account":"AAGM2MNXEKWJMBFZOWBHSHURHH2XVRI6JE4RIFSEGM6E7NPH7UYNFAA5","namespace":"guests","key":"UCERHGH6N3R7ZY5Z76W7AMUWRQOX6OSZANLLZHOE7NUX3N546GGXHOKW","signed":1767225600,"client_held":false}'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    sutler.dev/record: nats-guest
  name: shop-guest-d65b593ecf323229cf8d
  namespace: apps
  ownerReferences:
  - apiVersion: auth.nats.mikluko.io/v1beta1
    kind: NatsAccount
    name: shop
    uid: 72328f4a-a9ca-53d9-9da6-f09d0bcecbc4
  uid: 5f84619c-6e8d-5deb-bdb6-9a6db181286b
---
apiVersion: v1
data:
  seed: U0FBSUg1WUw2WUtNVzdUM1VCMlBXUUZQVzVWU1A0UjRQWkpaR0tCWlBSM0dNNzNZWjVHRkxFRVQyNA==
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
  seed: U0FBR01DVUhERlRYQlpVR0xGVlZZTVdaSFJLWU1XQ0o1N0FXNkVVUUZBN0kzTjZGWk82M1dTTkhYRQ==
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
  user.creds: LS0tLS1CRUdJTiBOQVRTIFVTRVIgSldULS0tLS0KZXlKMGVYQWlPaUpLVjFRaUxDSmhiR2NpT2lKbFpESTFOVEU1TFc1clpYa2lmUS5leUpxZEdraU9pSkdNbE5TUmxWTFdWTlFWMVZUU0ZBelNrdE1RVWxHTjBWWVUxZzBSMXBCTlVsU1RVRkVUVWcwUmxKTlNFWkRSVFZUUXpkQklpd2lhV0YwSWpveE56WTNNakkxTmpBd0xDSnBjM01pT2lKQlFsUkZOMDlMVDBwTlJqTTJNa1ZTU2xSVlEwUlJNbE5SUTFsSFQwOHlWVmRCUmsxTE1rcFNTbHBLTWs5WU0xQldWVWRPVFZNelFTSXNJbTVoYldVaU9pSm5kV1Z6ZENJc0luTjFZaUk2SWxWRFJWSklSMGcyVGpOU04xcFpOVm8zTmxjM1FVMVZWMUpSVDFnMlQxTmFRVTVNVEZwSVQwVTNUbFZZTTA0MU5EWkhSMWhJVDB0WElpd2libUYwY3lJNmV5SmtZWFJoSWpvdE1Td2lhWE56ZFdWeVgyRmpZMjkxYm5RaU9pSkJRVWROTWsxT1dFVkxWMHBOUWtaYVQxZENTRk5JVlZKSVNESllWbEpKTmtwRk5GSkpSbE5GUjAwMlJUZE9VRWczVlZsT1JrRkJOU0lzSW5CaGVXeHZZV1FpT2kweExDSndkV0lpT250OUxDSnpkV0lpT250OUxDSnpkV0p6SWpvdE1Td2lkSGx3WlNJNkluVnpaWElpTENKMlpYSnphVzl1SWpveWZYMC5SMm9CLVhLbnFPb0tOVk43bW55RTVCNWtOazFwNFl1UFJSQUVBazhlWW1TcWhSSEp3akphdkpBQTJqejJsVHo1cDJqVmtmNldBelJsamU1STZGWnVEUQotLS0tLS1FTkQgTkFUUyBVU0VSIEpXVC0tLS0tLQoKVGhlIHNlZWQgYmVsb3cgaXMgdGhpcyB1c2VyJ3MgcHJpdmF0ZSBrZXkuIEtlZXAgdGhpcyBmaWxlIHNlY3JldC4KCi0tLS0tQkVHSU4gVVNFUiBOS0VZIFNFRUQtLS0tLQpTVUFNNVJQWVlVU0NSVFdHVkxFTEZaWUNBUUpDUjMyQzdZWkRaVVdIRVQzU0RDU1VBQjVUSUJGN0JFCi0tLS0tLUVORCBVU0VSIE5LRVkgU0VFRC0tLS0tLQo=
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
