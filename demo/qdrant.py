from demo import Show

TITLE = "Qdrant: a token with just the rights that an application needs"
ORDER = 40

CLAIMS = (
    "kubectl get secret recommender -o jsonpath='{.data.token}' | base64 -d | python3 -c "
    """'import base64; print(base64.urlsafe_b64decode(input().split(".")[1] + "==").decode())'"""
)


def run(show: Show) -> None:
    show.say("A cluster with a generated API key, and an access key for two of its collections.")
    show.run("kubectl apply -f examples/qdrant/cluster.yaml -f examples/qdrant/access-key.yaml")
    show.run("kubectl wait --for=condition=Ready qdrantaccesskey/recommender --timeout=60s", quiet=True)
    show.say("The Secret holds a URL and a signed token, which is replaced before it expires. Its claims:")
    show.run(CLAIMS)
    show.say(
        "Qdrant looks for the point that value_exists names on every request. Deleting the key removes it."
    )
    show.say("This sandbox has no node, so no Qdrant pod starts. Signing needs none.")
    show.run("kubectl delete -f examples/qdrant/access-key.yaml -f examples/qdrant/cluster.yaml", quiet=True)
