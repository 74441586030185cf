from demo import Show

TITLE = "NATS: from manifests to a stream and its credentials"
ORDER = 10

NATS = "nats --creds $WORK/checkout.creds"


def run(show: Show) -> None:
    show.say("A team applies an account, two users, a connection and a stream.")
    show.run("kubectl apply -f examples/quickstart.yaml")
    show.run("kubectl wait --for=condition=Ready --timeout=2m -f examples/quickstart.yaml", quiet=True)
    show.run("kubectl get natsaccounts,natsusers,natsstreams")

    show.say("Sutler made the keys, sent the account to the server, and wrote the application a Secret.")
    show.run(
        r"kubectl get secret checkout-creds -o jsonpath='{.data.user\.creds}'"
        " | base64 -d > $WORK/checkout.creds"
    )

    show.say("With that alone, the nats command publishes an order and reads it back from the stream.")
    show.run(f"{NATS} publish --jetstream orders.new 'two barrels of biscuit'")
    show.run(f"{NATS} stream get ORDERS --last-for orders.new", expect="two barrels of biscuit")

    show.say("Deleting the user revokes its key. kubectl returns once the server enforces that.")
    show.run("kubectl delete natsuser checkout --timeout=2m")

    show.say("The copy of the creds is now worthless.")
    show.run(f"{NATS} publish orders.new 'one more'", fails=True, expect="Authorization Violation")
