"""upload.py FILE [BUCKET]: stores a file and reads it back, with a claim's Secret as its environment."""

import sys
from os import environ
from pathlib import Path

import boto3
from botocore.exceptions import ClientError

file = Path(sys.argv[1])
bucket = sys.argv[2] if len(sys.argv) > 2 else environ["BUCKET_NAME"]

# boto3 finds these by itself. Naming them rules out another account's, should the Secret be missing.
s3 = boto3.client(
    "s3",
    endpoint_url=environ["AWS_ENDPOINT_URL"],
    region_name=environ["AWS_REGION"],
    aws_access_key_id=environ["AWS_ACCESS_KEY_ID"],
    aws_secret_access_key=environ["AWS_SECRET_ACCESS_KEY"],
)
try:
    s3.put_object(Bucket=bucket, Key=file.name, Body=file.read_bytes())
    stored = s3.get_object(Bucket=bucket, Key=file.name)["Body"].read()
except ClientError as error:
    sys.exit("{Code}: {Message}".format_map(error.response["Error"]))
print(f"stored s3://{bucket}/{file.name}, and read {len(stored)} bytes back")
