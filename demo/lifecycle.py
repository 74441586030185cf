from demo import Show

TITLE = "One lifecycle: what is wrong, why, and replacing a credential"
ORDER = 50

MISTYPED = """{"spec":{"credentials":{"secretKeyRef":{"name":"shop-stream-creds"}}}}"""
ALL = "-f examples/quickstart.yaml -f examples/s3/claim.yaml"


def run(show: Show) -> None:
    show.run(f"kubectl apply {ALL}", quiet=True)
    show.run(f"kubectl wait --for=condition=Ready --timeout=2m {ALL}", quiet=True)

    show.say("Somebody mistypes the name of a Secret.")
    show.run(f"kubectl patch natsconnection shop --type merge -p '{MISTYPED}'", quiet=True)
    show.run("kubectl wait --for=condition=Ready=false --timeout=60s natsstream/orders", quiet=True)
    show.run("sutler status")
    show.say("`why` follows the stream's references down to the cause.")
    show.run("sutler why natsstream/orders", expect="shop-stream-creds")
    show.say("Once it is put right, the rest heals by itself.")
    show.run("kubectl apply -f examples/quickstart.yaml", quiet=True)
    show.run(f"kubectl wait --for=condition=Ready --timeout=2m {ALL}", quiet=True)

    show.say("Every service's credentials are listed, rotated and checked in the same way.")
    show.run("sutler credentials")
    for resource in "natsuser/checkout", "bucketclaim/uploads":
        show.run(f"sutler rotate {resource} --revoke-now")
        show.run(f"sutler check {resource}")
