from demo import Show

TITLE = "S3: a bucket, and a key that opens it alone"
ORDER = 20

AS_VARIABLES = "{{range $k, $v := .data}}{{$k}}={{base64decode $v}} {{end}}"
UPLOAD = "env $(cat $WORK/s3.env) python examples/s3/upload.py LICENSE"


def run(show: Show) -> None:
    show.environment["AWS_EC2_METADATA_DISABLED"] = "true"
    show.say("Two applications each claim a bucket on the sandbox's MinIO.")
    show.run("kubectl apply -f examples/s3/claim.yaml -f examples/s3/public.yaml")
    show.run("kubectl wait --for=condition=Ready --timeout=60s bucketclaims --all", quiet=True)
    show.run("kubectl get bucketclaims")

    show.say("The first one uploads with boto3, through Sutler's proxy, given nothing but its Secret.")
    show.run(f"kubectl get secret uploads-s3 -o go-template='{AS_VARIABLES}' > $WORK/s3.env")
    show.run(UPLOAD)

    show.say("The same key is refused on the neighbour's bucket.")
    show.run(f"{UPLOAD} default-website", fails=True, expect="AccessDenied")

    show.say("Deleting the claim ends the key. The bucket is kept, for this namespace alone to claim again.")
    show.run("kubectl delete bucketclaim uploads")
    show.run(UPLOAD, fails=True, expect="InvalidAccessKeyId")
    show.run("kubectl apply -f examples/s3/claim.yaml")
    show.run("kubectl wait --for=condition=Ready --timeout=60s bucketclaim/uploads")
