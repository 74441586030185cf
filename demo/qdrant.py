from demo import Show

TITLE = "Qdrant: a token with just the rights that an application needs"
ORDER = 40

CLAIMS = (
    "kubectl get secret recommender -o jsonpath='{.data.token}' | base64 -d | python -c "
    """'import jwt; print(jwt.decode(input(), options={"verify_signature": False}))'"""
)


def run(show: Show) -> None:
    show.say("A cluster with a generated API key, and an access key for two of its collections.")
    show.run("kubectl apply -f examples/qdrant/cluster.yaml -f examples/qdrant/access-key.yaml")
    show.run("kubectl wait --for=condition=Ready qdrantaccesskey/recommender --timeout=60s", quiet=True)
    show.run("kubectl get qdrantaccesskeys")
    show.say("The Secret holds a URL and a signed token, which is replaced before it expires. Its claims:")
    show.run(CLAIMS)
    show.say("This sandbox has no node, so no Qdrant pod starts. Signing needs none.")
    show.run("kubectl delete -f examples/qdrant/access-key.yaml -f examples/qdrant/cluster.yaml", quiet=True)
