from demo import Show

TITLE = "One command line for all of it"
ORDER = 50

NAME_SECRET = (
    "kubectl patch natsconnection shop --type merge -p "
    """'{"spec":{"credentials":{"secretKeyRef":{"name":"%s"}}}}'"""
)


def run(show: Show) -> None:
    show.run("kubectl apply -f examples/quickstart.yaml -f examples/s3/claim.yaml", quiet=True)
    _await(show, "Ready", "-f examples/quickstart.yaml -f examples/s3/claim.yaml")

    show.say("Someone mistypes the name of a Secret. Problems come first, and why finds their root.")
    show.run(NAME_SECRET % "shop-stream-creds", quiet=True)
    _await(show, "Ready=False", "natsstream/orders")
    show.run("sutler status")
    assert "secret/shop-stream-creds" in show.run("sutler why natsstream/orders")
    show.run(NAME_SECRET % "shop-streams-creds", quiet=True)
    _await(show, "Ready", "natsstream/orders")

    show.say("Every credential, whatever its service:")
    show.run("sutler credentials")

    show.say("One has leaked. Replace it, and wait until the server refuses the old one.")
    assert "the old credential is dead" in show.run("sutler rotate natsuser/checkout --revoke-now")
    show.run("sutler check natsuser/checkout")


def _await(show: Show, condition: str, what: str) -> None:
    show.run(f"kubectl wait --for=condition={condition} --timeout=2m {what}", quiet=True)
